// Opens and closes the sheets around the table. An open sheet is one entry in the history, so that Back closes it.
import { guard } from "../input/double_tap.js";

// These are pressed in a sheet, and what they do shows on the felt.
const SEEN_ON_THE_FELT = /^(finish|deal|leave|sit_out|take_over|hand_over|remove|ban)\b/;

const side = document.getElementById("side");
const links = [...document.querySelectorAll(".bar nav a[href^='#']")];
let current = null;
let opener = null;
let isGoingBack = false;

const sheetOf = (id) => document.getElementById(id)?.closest("[data-sheet]") ?? null;
const coversTheFelt = () => getComputedStyle(side).gridRowStart === "felt";

function show(sheet) {
  const hadFocus = current?.contains(document.activeElement) || document.activeElement.id === "close-sheet";
  current?.classList.remove("open");
  current = sheet;
  current?.classList.add("open");
  document.body.toggleAttribute("data-open-sheet", sheet !== null);
  for (const link of links) link.setAttribute("aria-expanded", link.hash === `#${sheet?.id}`);
  if (!sheet && hadFocus) opener?.focus({ preventScroll: true });
  guard();
  if (sheetOf("talk").offsetParent) document.getElementById("talk-link").classList.remove("unread");
}

function noteInHistory() {
  if (isGoingBack) return;
  if (history.state?.sheet) history.replaceState({ sheet: current.id }, "");
  else history.pushState({ sheet: current.id }, "");
}

// `id` is that of a sheet, or of a section in one.
export function openSheet(id) {
  const target = document.getElementById(id);
  if (!side.contains(document.activeElement)) opener = document.activeElement;
  show(sheetOf(id));
  noteInHistory();
  current.scrollTop = target === current ? 0 : target.offsetTop;
  target.focus({ preventScroll: true });
}

export function closeSheet() {
  if (!current) return;
  show(null);
  if (isGoingBack || !history.state?.sheet) return;
  isGoingBack = true;
  history.back();
}

addEventListener("popstate", ({ state }) => {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  if (!wasOurs) show(sheetOf(state?.sheet));
  else if (current) noteInHistory(); // it was opened while the last one's entry was still going
});

function wantsTheFelt(target) {
  const button = target.closest("button[form=play][name=action]");
  if (button) return button.closest("#controls") || SEEN_ON_THE_FELT.test(button.value);
  return target.closest(".felt") && !target.closest(".floats, .plate, .seat:not(.mine)");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const id = link?.hash.slice(1);
  if (link && sheetOf(id)) {
    event.preventDefault();
    const isDoubleTap = event.detail > 1;
    if (links.includes(link) && current?.id === id && !isDoubleTap) closeSheet();
    else openSheet(id);
  } else if (event.target.closest("#terms")) {
    openSheet("help");
  } else if (event.target.closest("#close-sheet") || (current && wantsTheFelt(event.target) && coversTheFelt())) {
    closeSheet();
  }
});

// Before a question hears it, and is gone.
addEventListener(
  "keydown",
  ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing && !document.querySelector("#question > *")) closeSheet();
  },
  { capture: true },
);

show(sheetOf(history.state?.sheet));
if (!current && sheetOf(location.hash.slice(1))) openSheet(location.hash.slice(1));
