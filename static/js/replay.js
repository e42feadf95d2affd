// Steps through a round. Every step is on the page already, in a template.
import { morph, skipOpeningAnimations } from "./morph.js";

const steps = document.querySelectorAll("template[data-step]");
let shown = Number(document.getElementById("stepper").dataset.step);

function go(where) {
  const wanted = { start: 0, back: shown - 1, next: shown + 1, end: steps.length - 1 }[where] ?? Number(where);
  if (!steps[wanted]) return;
  shown = wanted;
  for (const part of steps[shown].content.children) morph(part.id, part.outerHTML);
}

addEventListener("click", (event) => {
  const control = event.target.closest("[data-go]");
  if (!control) return;
  event.preventDefault();
  go(control.dataset.go);
  if (control.href) document.getElementById("replay").scrollIntoView();
});

addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  const where = { ArrowLeft: "back", ArrowRight: "next" }[key];
  if (where && !altKey && !ctrlKey && !metaKey) go(where);
});

skipOpeningAnimations();
