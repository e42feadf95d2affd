// No part asks htmx for anything, and searching each for its attributes costs as much as the change itself.
const skip = (event) => event.preventDefault();

// Changes an element in place, so that focus, typing and the cards already dealt stay as they are.
export function morph(id, text) {
  const target = document.getElementById(id);
  if (!target) return;
  // A browser's translator wraps the text in <font>, and would not notice new text in its wrappers.
  for (const wrapper of target.querySelectorAll("font")) wrapper.remove();
  addEventListener("htmx:before:process", skip);
  htmx.swap({ sourceElement: document.body, target, text, swap: "outerMorph" });
  removeEventListener("htmx:before:process", skip);
}
