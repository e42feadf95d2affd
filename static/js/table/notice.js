// The one line in which the page answers a press: a hint, or why something was refused. It goes when it stops being true.
import { game } from "./board.js";

const SHOWN_MS = 8000;
const notice = document.getElementById("notice");
let hide;
let isStillTrue = null;

// `kind` is "hint", "review", "result" or "problem". After each board, `holds` says whether the sentence still does.
export function tell(sentence, kind = "", holds = null) {
  clearTimeout(hide);
  isStillTrue = holds;
  notice.textContent = sentence;
  notice.dataset.kind = kind;
  notice.classList.toggle("problem", kind === "problem");
  if (sentence && kind !== "hint") hide = setTimeout(tell, SHOWN_MS, "");
}

export function whileSame(read) {
  const then = read();
  return () => read() === then;
}

// What a refusal can depend on: the guest's decision, what the table waits for, and what they may press.
export function circumstances() {
  const offered = [...document.querySelectorAll("#dock [type=submit]:enabled")].map((button) => button.id);
  const { situation } = document.getElementById("prompt").dataset;
  return [document.getElementById("play").elements.decision.value, situation, ...offered].join();
}

function dropIfOutdated() {
  if (isStillTrue && !isStillTrue()) tell("");
}

game.addEventListener("board", () => queueMicrotask(dropIfOutdated)); // once every listener has taken the board in
notice.addEventListener("click", () => tell(""));
if (notice.textContent) isStillTrue = whileSame(circumstances); // the page itself is the answer to a post
