// Sends table talk, and shows each new message over the felt for a moment.
import { announce } from "./attention.js";
import { game, show } from "./board.js";
import { request } from "./connection.js";
import { DOUBLE_TAP_MS } from "./moves.js";

const BUBBLE_MS = 4000;
const form = document.getElementById("say");
const notice = document.getElementById("talk-notice");
const bubble = document.getElementById("bubble");
const newest = () => document.querySelector("#messages p[id]:last-child");
let lastId = newest()?.id;
let last = { text: null, at: 0 };
let hideBubble;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = form.elements.text;
  const typed = event.submitter?.name !== "reaction";
  const text = typed ? field.value : event.submitter.value;
  if ((text === last.text || !text) && event.timeStamp - last.at < DOUBLE_TAP_MS) return;
  last = { text, at: event.timeStamp };
  if (typed) field.value = "";
  const answer = await request(form.action, new URLSearchParams({ text }))
    .then((response) => response.json())
    .catch(() => ({ detail: game.dataset.unreachable }));
  notice.textContent = answer.detail ?? "";
  if (!answer.detail) show(answer);
  else if (typed) field.value ||= text;
});

game.addEventListener("board", () => {
  const message = newest();
  if (message?.id === lastId) return;
  lastId = message.id;
  announce(message.textContent);
  bubble.replaceChildren(...message.cloneNode(true).childNodes);
  bubble.hidden = false;
  clearTimeout(hideBubble);
  hideBubble = setTimeout(() => (bubble.hidden = true), BUBBLE_MS);
});
