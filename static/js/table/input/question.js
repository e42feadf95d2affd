// Shows the question that the server puts before a weighty action, over the page.
import { guard } from "./double_tap.js";

const holder = document.getElementById("question");
let askedFrom;

function setPageInert(inert) {
  for (const part of document.querySelectorAll("body > :is(header, main)")) part.toggleAttribute("inert", inert);
}

export function ask(html) {
  askedFrom = document.activeElement;
  holder.innerHTML = html;
  setPageInert(true);
  holder.querySelector("[autofocus]").focus();
  guard();
}

export function closeQuestion() {
  if (!holder.firstElementChild) return;
  holder.replaceChildren();
  setPageInert(false);
  askedFrom?.focus({ preventScroll: true });
  guard();
}

holder.addEventListener("click", (event) => {
  if (!event.target.closest("[data-cancel]")) return;
  event.preventDefault();
  closeQuestion();
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && holder.querySelector("[data-cancel]")) closeQuestion();
});
