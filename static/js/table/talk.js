// Sends table talk, and shows each new message over the felt for a moment.
// A message waits in the outbox until the server has answered, and is tried again under its key, which counts once.
import { announce } from "./attention.js";
import { game } from "./board.js";
import { request } from "../room/connection.js";
import { randomHex } from "../shared/ledger.js";
import { showAnswer } from "./input/moves.js";
import { DOUBLE_TAP_MS } from "./input/double_tap.js";
import { thisTab } from "../shared/storage.js";

const BUBBLE_MS = 4000;
const PATIENCE_MS = 15000;
const RETRY_MS = 2000;
const TOO_FAST_MS = 10000; // the server counts messages over this long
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
let hideNotice;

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
    outbox.shift();
    showAnswer(answer);
  } else if (answer?.error) {
    giveBack(answer);
  } else {
    message.failed = true;
    showOutbox();
    clearTimeout(retry);
    retry = setTimeout(deliver, RETRY_MS);
    return;
  }
  deliver();
}

// A refused message goes back into the field, with those that waited behind it and in front of what was typed since.
function giveBack({ error, detail }) {
  const field = document.getElementById("message");
  const waiting = outbox.splice(0);
  const texts = waiting.filter(({ typed }) => typed).map(({ text }) => text.trim());
  outbox.push(...waiting.slice(1).filter(({ typed }) => !typed));
  const isTooFast = error === "slow_down";
  if (texts.length) field.value = [...texts, field.value].join(" ");
  if (!isTooFast) field.value = field.value.trim(); // whoever is too fast types on, and needs the space
  tell(detail, error);
  if (isTooFast) hideNotice = setTimeout(tell, TOO_FAST_MS, "");
  dropIfExplained();
}

function tell(sentence, error = "") {
  clearTimeout(hideNotice);
  notice.textContent = sentence;
  notice.dataset.error = error;
}

// The line that takes the form's place says why there is no talk, and only for as long as that is so.
function dropIfExplained() {
  if (notice.textContent && document.getElementById("no-talk").textContent) tell("");
}

// A click, since iOS 15 does not say which button submitted a form. Enter in the field clicks too.
document.getElementById("talk").addEventListener("click", (event) => {
  const button = event.target.closest("button[form=say]");
  if (!button) return;
  event.preventDefault();
  const field = document.getElementById("message");
  const typed = button.name !== "reaction";
  const text = typed ? field.value : button.value;
  // So that what is typed next is talk too, and a space doesn't press the button again. A phone is spared its keyboard.
  if (typed || (event.detail && matchMedia("(hover: hover)").matches)) field.focus();
  if (!text.trim() || (text === lastSent.text && event.timeStamp - lastSent.at < DOUBLE_TAP_MS)) return;
  lastSent = { text, at: event.timeStamp };
  if (typed) field.value = "";
  tell("");
  outbox.push({ text, typed, key: randomHex() });
  if (outbox.length === 1) deliver();
  else showOutbox();
});
// A letter typed on one of the talk's buttons begins a message.
document.getElementById("talk").addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\S$/u.test(key) && !ctrlKey && !metaKey && target.matches("button")) document.getElementById("message").focus();
});
form.addEventListener("input", () => notice.dataset.error === "invalid" && tell(""));
form.addEventListener("submit", (event) => event.preventDefault());
game.addEventListener("reconnected", () => deliver());

game.addEventListener("board", () => {
  dropIfExplained();
  const all = messages();
  if (!all.some((message) => message.dataset.number === bubble.dataset.number)) bubble.hidden = true;
  const message = all.pop();
  if (numberOf(message) <= newestNumber) return;
  newestNumber = numberOf(message);
  announce(message.querySelector("p").textContent);
  if (document.getElementById("talk").offsetParent) return;
  document.getElementById("talk-link").classList.add("unread");
  bubble.replaceChildren(...message.querySelector("p").cloneNode(true).childNodes);
  bubble.dataset.number = newestNumber;
  bubble.hidden = false;
  clearTimeout(hideBubble);
  hideBubble = setTimeout(() => {
    bubble.hidden = true;
  }, BUBBLE_MS);
});

deliver();
