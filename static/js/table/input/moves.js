// Sends what the guest presses, once, and shows the server's sentence if it refuses.
import { afterAnimation } from "../animation/animation.js";
import { game, show, watch } from "../board.js";
import { isFromAnotherBuild, request } from "../../room/connection.js";
import { forgetSeed, noteCommitment, seedFor } from "../../shared/ledger.js";
import { circumstances, tell, whileSame } from "../notice.js";
import { prefers } from "../../shared/preferences.js";
import { ask, closeQuestion } from "./question.js";
import { notePress } from "./double_tap.js";

const SOCKET_PATIENCE_MS = 1500;
const COACH_PATIENCE_MS = 15000;
const MOVES = ["hit", "stand", "double", "split", "surrender", "insure", "decline"];
// The server counts these once for each decision, so they can be sent again if the socket stays silent.
const COUNTED_ONCE = ["bet", ...MOVES];

const { path, code } = game.dataset;
const form = document.getElementById("play");
const connection = watch({ onRefusal: refused, onSocket: reconnected, onGone: sayGone });
const thisRound = () => document.getElementById("commitment").dataset;
let latest; // the last press: its form, and whether it repeats the one before
let unanswered;
let resend;
let notedRound;
let version = Number(game.dataset.version);
let givenUp = null; // the decision for which the guest was told to try again

function stopWaiting() {
  clearTimeout(resend);
  unanswered = null;
}

async function refused({ error, detail }) {
  if (error === "invalid" && unanswered?.has("seed")) forgetSeed(code, thisRound().round);
  stopWaiting();
  if (error === "stale" && latest?.repeated) return;
  const press = latest;
  await afterAnimation(); // "You have only 20 chips" would tell how the round ends
  if (press === latest) tell(detail, "problem", error === "stale" ? null : whileSame(circumstances));
}

// A press without an answer may have arrived all the same, or may yet. The board that shows so takes the message away.
function sayUnreachable(body) {
  if (body.get("decision") !== decision()) return;
  givenUp = decision();
  const isCounted = COUNTED_ONCE.includes(body.get("action"));
  tell(game.dataset.unreachable, "problem", whileSame(isCounted ? decision : () => version));
}

function sayGone() {
  ask(document.getElementById("gone").innerHTML);
}

export function showAnswer(board) {
  if (!isFromAnotherBuild(board)) show(board);
}

async function post(body) {
  const forCoach = body.get("action") === "hint" || body.has("review");
  const answer = await request(path, body, forCoach ? COACH_PATIENCE_MS : undefined).catch(() => null);
  const isLatest = latest.body === body;
  const isOutdated = body.get("action") === "hint" && !(isLatest && body.get("decision") === decision());
  if (isOutdated) return;
  if (answer?.error) refused(answer);
  else if (answer?.hint) tell(answer.hint, "hint", whileSame(decision));
  else if (answer?.question) ask(answer.question);
  else if (answer?.parts) showAnswer(answer);
  else if (!COUNTED_ONCE.includes(body.get("action")) || unanswered === body) {
    stopWaiting(); // otherwise a socket carried it meanwhile
    sayUnreachable(body);
  }
  if (answer?.review && isLatest) tell(answer.review, "review");
}

// After a change of network the post may hang on a dead connection too, while a new socket works.
function reconnected() {
  game.dispatchEvent(new Event("reconnected"));
  if (!unanswered) return;
  latest.repeated = true;
  connection.send(unanswered.toString());
}

export function decision() {
  return form.elements.decision.value;
}

export function send(value, name = "action") {
  const body = new URLSearchParams([...new FormData(form), [name, value]]);
  const action = body.get("action");
  if (action === "bet" && !("sameCards" in game.dataset)) body.set("seed", seedFor(code, thisRound().round));
  if (MOVES.includes(action) && prefers("review") && document.getElementById("do-hint")) body.set("review", "true");
  latest = { body, repeated: latest?.body.get("decision") === decision() };
  stopWaiting();
  givenUp = null;
  tell("");
  if (COUNTED_ONCE.includes(action)) unanswered = body;
  if (!unanswered || body.has("review") || !connection.send(body.toString())) return post(body);
  resend = setTimeout(() => {
    latest.repeated = true;
    connection.probe();
    post(body);
  }, SOCKET_PATIENCE_MS);
}

// A click, since iOS 15 does not say which button submitted a form. Enter in a field clicks too.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=play]");
  if (!button) return;
  event.preventDefault();
  closeQuestion();
  notePress(event.timeStamp, event);
  send(button.value, button.name);
});
form.addEventListener("submit", (event) => event.preventDefault());

function noteThisRound() {
  const { round, commitment } = thisRound();
  const dealt = document.getElementById("prompt").hasAttribute("data-dealt");
  if (round === notedRound || dealt) return;
  notedRound = round;
  noteCommitment(code, round, commitment);
}

game.addEventListener("board", ({ detail }) => {
  version = detail.version;
  noteThisRound();
  if (detail.decision === null || detail.decision === decision()) return;
  // A finger may be on its way to try again, and would now make a second move.
  if (givenUp === decision()) notePress(performance.now());
  form.elements.decision.value = detail.decision;
  stopWaiting();
  if (document.getElementById("do-bet")) forgetSeed(code, thisRound().round); // the bet was taken back
});
noteThisRound();
