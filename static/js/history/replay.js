// Steps through a round. Every step is on the page already, in a template.

const ADDRESS_DELAY_MS = 150; // Safari throws after 100 changes of address in a few seconds, as under a held key
const steps = document.querySelectorAll("template[data-step]");
const isRightToLeft = document.documentElement.dir === "rtl";
let shown = Number(document.getElementById("stepper").dataset.step);
let addressChange;

function keepStepInAddress() {
  const address = new URL(location.href);
  address.searchParams.set("step", shown);
  history.replaceState(null, "", address);
}

function go(where) {
  const wanted = { start: 0, back: shown - 1, next: shown + 1, end: steps.length - 1 }[where] ?? Number(where);
  if (!steps[wanted]) return;
  shown = wanted;
  for (const part of steps[shown].content.children) {
    document.getElementById(part.id).replaceWith(document.importNode(part, true));
  }
}

addEventListener("click", (event) => {
  const control = event.target.closest("[data-go]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(control.dataset.go);
  if (control.href) document.getElementById("replaying").scrollIntoView();
  keepStepInAddress();
});

addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey, repeat }) => {
  const isArrow = key === "ArrowLeft" || key === "ArrowRight";
  if (!isArrow || altKey || ctrlKey || metaKey) return;
  go((key === "ArrowRight") !== isRightToLeft ? "next" : "back");
  clearTimeout(addressChange);
  if (repeat) addressChange = setTimeout(keepStepInAddress, ADDRESS_DELAY_MS);
  else keepStepInAddress();
});
