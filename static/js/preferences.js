import { recall, remember } from "./storage.js";

export const prefers = (name) => recall(name) ?? true;

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked = prefers(box.dataset.preference);
  box.addEventListener("change", () => remember(box.dataset.preference, box.checked));
}
