// Count with me. The coach's line and sheet are fetched once a round has ended, so that no move waits for them.
import { afterAnimation } from "./animation/animation.js";
import { game } from "./board.js";
import { request } from "../room/connection.js";
import { guard, notePress } from "./input/double_tap.js";
import { tell } from "./notice.js";

const PATIENCE_MS = 15000;
const RETRY_MS = 2000;
const line = document.getElementById("count-line");
const sheet = document.getElementById("count-sheet");
const address = `${game.dataset.path}/count`;
const shown = new Map();
let round = Number(game.dataset.round);
let version = Number(game.dataset.version);
let fetchedFor = line?.querySelector("[data-kind=clock]") ? null : news();
let latest = 0; // of the requests

function isInPlay() {
  return document.getElementById("prompt").hasAttribute("data-dealt");
}

function news() {
  return game.querySelector("#shoe.counted") ? version : "off";
}

function draw(holder, html) {
  if (shown.get(holder) === html) return;
  shown.set(holder, html);
  const hadFocus = holder.contains(document.activeElement);
  if (html.trim()) htmx.swap({ sourceElement: document.body, target: holder, text: html, swap: "innerMorph" });
  else holder.replaceChildren();
  if (hadFocus && holder === line) document.getElementById("controls").focus({ preventScroll: true });
  guard();
}

async function ask(body) {
  const ticket = ++latest;
  const askedIn = round;
  const answer = await request(address, body, PATIENCE_MS).catch(() => null);
  await afterAnimation(); // the marks would tell how the round ends
  if (answer?.sheet !== undefined && ticket === latest) {
    draw(sheet, answer.sheet);
    if (askedIn === round) draw(line, answer.line);
  }
  return answer;
}

async function refresh() {
  const wanted = news();
  if (wanted === fetchedFor || isInPlay()) return;
  fetchedFor = wanted;
  const answer = await ask();
  if (answer?.sheet !== undefined || ["not_found", "forbidden"].includes(answer?.error)) return;
  fetchedFor = null;
  setTimeout(refresh, RETRY_MS);
}

async function send(button, event) {
  if (!button.form.reportValidity()) return;
  notePress(event.timeStamp, event);
  const body = new URLSearchParams(new FormData(button.form));
  if (button.name) body.set(button.name, button.value);
  tell("");
  const answer = await ask(body);
  if (answer?.sheet !== undefined) return;
  tell(answer?.detail ?? game.dataset.unreachable, "problem");
  if (answer?.error === "not_now") ask();
}

// A click, since iOS 15 does not say which button submitted a form. Enter in the field clicks too.
function press(event) {
  const button = event.target.closest("[data-count] button");
  if (!button) return;
  event.preventDefault();
  if (!button.dataset.add) return send(button, event);
  const field = button.form.elements.answer;
  field.value = Math.round(Number(field.value)) + Number(button.dataset.add);
}

if (line) {
  game.addEventListener("click", press);
  line.addEventListener("focusin", ({ target }) => target.select?.());
  game.addEventListener("board", ({ detail }) => {
    if (detail.round !== round) {
      draw(line, "");
      sheet.parentElement.scrollTop = 0; // where its news is, for a laptop that always shows it
    }
    ({ round, version } = detail);
    refresh();
  });
  // After a break the coach says the count again.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || news() === "off") return;
    fetchedFor = null;
    refresh();
  });
}
