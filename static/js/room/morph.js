// Changes an element in place, so that focus, typing and the cards already dealt stay as they are.
export function morph(id, text) {
  const target = document.getElementById(id);
  if (!target) return;
  // A browser's translator wraps the text in <font>, and would not notice new text in its wrappers.
  for (const wrapper of target.querySelectorAll("font")) wrapper.remove();
  htmx.swap({ sourceElement: document.body, target, text, swap: "outerMorph" });
}
