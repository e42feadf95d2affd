// Sends what the guest presses, once, and shows the server's sentence if it refuses.
import { game, show, watch } from "./board.js";
import { request } from "./connection.js";
import { forgetSeed, noteCommitment, seedFor } from "./ledger.js";

export const DOUBLE_TAP_MS = 450;
const SOCKET_PATIENCE_MS = 1500;
const NOTICE_MS = 8000;
// The server counts these once for each decision, so they can be sent again if the socket stays silent.
const OVER_SOCKET = ["bet", "hit", "stand", "double", "split", "surrender", "insure", "decline"];

const { path, code } = game.dataset;
const form = document.getElementById("play");
const notice = document.getElementById("notice");
const guarded = [document.getElementById("controls"), document.getElementById("side")];
const connection = watch(`${path}/live`, path, { onRefusal: refused, onSocket: sendAgain });
const thisRound = () => document.getElementById("commitment").dataset;
let pressedAt, sentDecision, repeated, unanswered, resend, hideNotice, notedRound;

function tell(sentence, isProblem = false) {
  clearTimeout(hideNotice);
  notice.textContent = sentence;
  notice.classList.toggle("problem", isProblem);
  if (isProblem) hideNotice = setTimeout(tell, NOTICE_MS, "");
}

function stopWaiting() {
  clearTimeout(resend);
  unanswered = null;
}

function refused({ error, detail }) {
  if (error === "invalid" && unanswered?.has("seed")) forgetSeed(code, thisRound().round);
  stopWaiting();
  if (error !== "stale" || !repeated) tell(detail, true);
}

async function post(body) {
  try {
    const answer = await (await request(path, body)).json();
    if (answer.error) refused(answer);
    else if (answer.hint) tell(answer.hint);
    else show(answer);
  } catch {
    if (OVER_SOCKET.includes(body.get("action")) && unanswered !== body) return; // a socket carried it meanwhile
    stopWaiting();
    tell(game.dataset.unreachable, true);
  }
}

// After a change of network the post may hang on a dead connection too, while a new socket works.
function sendAgain() {
  if (!unanswered) return;
  repeated = true;
  connection.send(unanswered.toString());
}

function send(action) {
  const body = new URLSearchParams([...new FormData(form), ["action", action]]);
  if (action === "bet") body.set("seed", seedFor(code, thisRound().round));
  repeated = sentDecision === body.get("decision");
  sentDecision = body.get("decision");
  stopWaiting();
  tell("");
  if (OVER_SOCKET.includes(action)) unanswered = body;
  if (!unanswered || !connection.send(body.toString())) return post(body);
  resend = setTimeout(() => {
    repeated = true;
    post(body);
  }, SOCKET_PATIENCE_MS);
}

// By the second tap the board has often moved on, and another button is under the finger.
for (const area of guarded) {
  area.addEventListener("click", (event) => {
    if (event.timeStamp - pressedAt > DOUBLE_TAP_MS || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

function notePress(at) {
  pressedAt = at;
  for (const area of guarded) area.setAttribute("aria-disabled", "true");
  const wait = at + DOUBLE_TAP_MS + 10 - performance.now();
  setTimeout(() => guarded.forEach((area) => area.removeAttribute("aria-disabled")), wait);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  notePress(event.timeStamp);
  send(event.submitter.value);
});

function noteThisRound() {
  const { round, commitment } = thisRound();
  const dealt = document.querySelector("#house .back");
  if (round !== notedRound && !dealt) noteCommitment(code, (notedRound = round), commitment);
}

game.addEventListener("board", ({ detail: { decision } }) => {
  noteThisRound();
  const field = form.elements.decision;
  if (decision === null || field.value === decision) return;
  field.value = decision;
  stopWaiting();
  if (document.getElementById("do-bet")) forgetSeed(code, thisRound().round); // the bet was taken back
  if (!notice.classList.contains("problem")) tell(""); // a hint is for one decision
});
notice.addEventListener("click", () => tell(""));
noteThisRound();
notePress(0); // the one that opened this page: "Place bet" stands where "Take a seat" stood
