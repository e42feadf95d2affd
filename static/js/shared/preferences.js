import { recall, remember } from "./storage.js";

const OFF_AT_FIRST = ["review"];

export const prefers = (name) => recall(name) ?? !OFF_AT_FIRST.includes(name);

export function showPreferences() {
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = prefers(box.dataset.preference);
}

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-preference]")) return;
  remember(target.dataset.preference, target.checked);
  showPreferences();
});
showPreferences();
