// No part asks htmx for anything, and searching each for its attributes costs as much as the change itself.
const skip = (event) => event.preventDefault();

// Changes an element in place, so that focus, typing and the cards already dealt stay as they are.
export function morph(id, html) {
  morphAll([[id, html]]);
}

// Parsing costs less for several parts at once. None of them may lie within another.
export function morphAll(parts) {
  const partials = parts.flatMap(([id, html]) => {
    const target = document.getElementById(id);
    if (!target) return [];
    // A browser's translator wraps the text in <font>, and would not notice new text in its wrappers.
    for (const wrapper of target.querySelectorAll("font")) wrapper.remove();
    return `<hx-partial hx-target="#${id}" hx-swap="outerMorph">${html}</hx-partial>`;
  });
  if (!partials.length) return;
  addEventListener("htmx:before:process", skip);
  htmx.swap({ sourceElement: document.body, target: document.body, text: partials.join(""), swap: "none" });
  removeEventListener("htmx:before:process", skip);
}
