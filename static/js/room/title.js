// The tab's title, with the room's name as the page shows it now.

const shownName = () => document.querySelector("[data-in-title]")?.textContent.trim() ?? "";
const firstTitle = document.title;
const firstName = shownName();
let latest = firstTitle;

export function title() {
  return firstTitle.replace(firstName, shownName);
}

export function followName() {
  if (title() === latest) return;
  latest = title();
  document.title = latest;
}
