// Sends table talk, and shows each new message over the felt for a moment.
// A message waits in the outbox until the server has answered, and is tried again under its key, which counts once.
import { announce } from "./attention.js";
import { game } from "./board.js";
import { request } from "../room/connection.js";
import { randomHex } from "../shared/ledger.js";
import { showAnswer } from "./moves.js";
import { DOUBLE_TAP_MS } from "./double_tap.js";
import { thisTab } from "../shared/storage.js";

const BUBBLE_MS = 4000;
const PATIENCE_MS = 15000;
const RETRY_MS = 2000;
const form = document.getElementById("say");
const notice = document.getElementById("talk-notice");
const bubble = document.getElementById("bubble");
const outboxList = document.getElementById("outbox");
const outboxKey = `outbox.${game.dataset.code}`;
const messages = () => [...document.querySelectorAll("#messages [data-number]")];
const numberOf = (message) => Number(message?.dataset.number ?? 0);
const outbox = thisTab.recall(outboxKey) ?? [];
let lastSent = { text: null, at: -Infinity };
let newestNumber = numberOf(messages().pop());
let hideBubble;
let retry;

function showOutbox() {
  thisTab.remember(outboxKey, outbox);
  const lines = outbox.map(({ text, failed }) => {
    const line = document.getElementById(failed ? "unsent" : "sending").content.cloneNode(true);
    line.querySelector("bdi").textContent = text;
    return line;
  });
  outboxList.replaceChildren(...lines);
}

async function deliver() {
  const [message] = outbox;
  clearTimeout(retry);
  showOutbox();
  if (!message) return;
  const body = new URLSearchParams({ text: message.text, key: message.key });
  const answer = await request(form.action, body, PATIENCE_MS).catch(() => null);
  if (outbox[0] !== message) return; // another try was answered first
  if (answer?.parts) {
    showAnswer(answer);
  } else if (answer?.error) {
    giveBack(message, answer.detail);
  } else {
    message.failed = true;
    showOutbox();
    clearTimeout(retry);
    retry = setTimeout(deliver, RETRY_MS);
    return;
  }
  outbox.shift();
  deliver();
}

// A refused message goes back into the field, in front of whatever has been typed since.
function giveBack({ text, typed }, reason) {
  const field = document.getElementById("message");
  notice.textContent = reason;
  if (typed && field) field.value = `${text} ${field.value}`.trim();
}

// A click, since iOS 15 does not say which button submitted a form. Enter in the field clicks too.
document.getElementById("talk").addEventListener("click", (event) => {
  const button = event.target.closest("button[form=say]");
  if (!button) return;
  event.preventDefault();
  const field = document.getElementById("message");
  const typed = button.name !== "reaction";
  const text = typed ? field.value : button.value;
  if (typed) field.focus(); // so that what is typed next is talk too
  if (!text.trim() || (text === lastSent.text && event.timeStamp - lastSent.at < DOUBLE_TAP_MS)) return;
  lastSent = { text, at: event.timeStamp };
  if (typed) field.value = "";
  notice.textContent = "";
  outbox.push({ text, typed, key: randomHex() });
  if (outbox.length === 1) deliver();
  else showOutbox();
});
form.addEventListener("submit", (event) => event.preventDefault());
game.addEventListener("reconnected", () => deliver());

game.addEventListener("board", () => {
  const all = messages();
  if (!all.some((message) => message.dataset.number === bubble.dataset.number)) bubble.hidden = true;
  const message = all.pop();
  if (numberOf(message) <= newestNumber) return;
  newestNumber = numberOf(message);
  announce(message.querySelector("p").textContent);
  bubble.replaceChildren(...message.querySelector("p").cloneNode(true).childNodes);
  bubble.dataset.number = newestNumber;
  bubble.hidden = false;
  clearTimeout(hideBubble);
  hideBubble = setTimeout(() => {
    bubble.hidden = true;
  }, BUBBLE_MS);
});

deliver();
