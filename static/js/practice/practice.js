// Answers without leaving the page, so that the focus stays and a screen reader hears the verdict.
import { controlFor } from "../shared/letters.js";
import { setUpCounting } from "./counting.js";
import { prefers } from "../shared/preferences.js";
import { play } from "../shared/sound.js";

const DOUBLE_TAP_MS = 400;
const PATIENCE_MS = 30_000;
const trouble = document.getElementById("trouble");
let answering = false;
let pressedAt = -Infinity;
let lastFocused;

async function pageAfter(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: patience.signal });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// After an upgrade, or a change of language in another tab, the new page doesn't fit into this one.
const editionOf = ({ documentElement }) => `${documentElement.dataset.build} ${documentElement.lang}`;

function show(page) {
  const old = document.getElementById("practice");
  const focused = document.activeElement;
  const opened = [...old.querySelectorAll("details[open]")].map((details) => details.id);
  const hadFocus = old.contains(focused);
  lastFocused = focused.id;
  old.replaceWith(page.getElementById("practice"));
  for (const id of opened) document.getElementById(id).open = true;
  document.getElementById("told").textContent = page.getElementById("told").textContent;
  setUpCounting();
  if (hadFocus) nextControl(focused.id)?.focus({ preventScroll: true });
  // A long spread of cards to count can push the verdict off the screen.
  if (document.getElementById("running")) document.querySelector("#verdict h2").scrollIntoView({ block: "nearest" });
  play(document.querySelector("#verdict.right") ? "chips" : "card");
}

function nextControl(last) {
  const controls = ["deal", "next", last, "answer-hit", "answer-stand", "answer-decline", "answer", "onward"];
  return controls
    .map((id) => document.getElementById(id))
    .find((control) => control?.offsetParent && !control.disabled);
}

function isSecondTap() {
  return performance.now() - pressedAt < DOUBLE_TAP_MS;
}

function showNextQuestion() {
  if (isSecondTap()) return;
  pressedAt = performance.now();
  const question = document.getElementById("question");
  for (const judged of document.querySelectorAll(".practice-judged")) judged.remove();
  delete question.dataset.waiting;
  document.getElementById("told").textContent = question.dataset.say;
  nextControl(lastFocused)?.focus({ preventScroll: true });
  play("card");
}

async function answer(form, button) {
  if (answering || isSecondTap()) return;
  answering = true;
  pressedAt = performance.now();
  form.setAttribute("aria-busy", "true");
  const page = await pageAfter(form, button);
  answering = false;
  form.removeAttribute("aria-busy");
  const isQuestion = page?.getElementById("practice");
  trouble.textContent = isQuestion ? "" : page?.querySelector(".problem")?.textContent || trouble.dataset.offline;
  if (!isQuestion) return trouble.scrollIntoView({ block: "nearest" });
  if (editionOf(page) !== editionOf(document)) return location.reload();
  show(page);
}

// Safari before 15.4 doesn't say which button sent a form, so the moves are taken at their click.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=answer]");
  if (!button) return;
  event.preventDefault();
  answer(button.form, button);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#next")) return;
  event.preventDefault();
  showNextQuestion();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".practice-question")) return;
  event.preventDefault();
  answer(event.target);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (!event.key || event.repeat || isChord || !prefers("keys") || event.target.closest("#rules, select")) return;
  const control = controlFor(event);
  // While a verdict is on show, a move's key asks for the next hand, and never answers it unseen.
  if (control) (document.getElementById("next") ?? control).click();
});

document.querySelector(".to-rules")?.addEventListener("click", () => {
  document.getElementById("rules").open = true;
});

setUpCounting();
