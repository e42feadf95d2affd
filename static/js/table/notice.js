// The one line in which the page answers a press: a hint, or why something was refused.

const PROBLEM_MS = 8000;
const notice = document.getElementById("notice");
let hide;

// `kind` is "hint", which holds for one decision, "review", which holds until the next press, or "problem".
export function tell(sentence, kind = "") {
  clearTimeout(hide);
  notice.textContent = sentence;
  notice.dataset.kind = kind;
  notice.classList.toggle("problem", kind === "problem");
  if (kind === "problem" || kind === "review") hide = setTimeout(tell, PROBLEM_MS, "");
}

export function dropHint() {
  if (notice.dataset.kind === "hint") tell("");
}

notice.addEventListener("click", () => tell(""));
