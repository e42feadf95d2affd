// A slip must not cost anything. By a second tap the board has often moved on, and another button is under the finger.
// So a control waits a moment, marked `aria-disabled`, after a press and after it has appeared or moved.
import { game } from "../board.js";

export const DOUBLE_TAP_MS = 450;
const SAME_SPOT_MS = 1000;
const WEIGHTY_MS = 1500;
const CONTROLS = "button, a.button, a.count-line";
const areas = [...document.querySelectorAll("[data-guarded]")];
const waiting = new Set();
let lastPress = { at: 0 }; // the one that opened this page: "Place bet" stands where "Take a seat" stood
let readyAt = new Map(); // by each control's name and place
let timer;

export const isDoubleTap = (at) => at - lastPress.at <= DOUBLE_TAP_MS;

// `click` is left out for a move that was made by its key, or picked ahead.
export function notePress(at, click) {
  lastPress = { at, click, mayRepeat: click?.target.closest("#do-hit") };
  guard();
}

function isUnderFinger(control) {
  const { click, mayRepeat } = lastPress;
  if (!click || (mayRepeat && control.id === "do-hit") || control.matches("[data-harmless]")) return false;
  if (!click.detail) return control === document.activeElement;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return click.clientX >= left && click.clientX <= right && click.clientY >= top && click.clientY <= bottom;
}

// Measuring makes the browser lay the page out, so only what is in an open sheet is measured.
function placeOf(control) {
  let top = 0;
  for (let box = control; box?.closest("#side > .open"); box = box.offsetParent) top += box.offsetTop;
  return `${control.id || control.value} ${top}`;
}

export function guard() {
  const now = performance.now();
  const until = new Map(areas.map((area) => [area, lastPress.at + DOUBLE_TAP_MS]));
  const places = new Map();
  for (const control of document.querySelectorAll("#dock [name=action], [data-weighty]")) {
    const place = placeOf(control);
    places.set(place, readyAt.get(place) ?? now + (control.matches("[data-weighty]") ? WEIGHTY_MS : DOUBLE_TAP_MS));
    until.set(control, places.get(place));
  }
  readyAt = places;
  const spotFreeAt = lastPress.at + SAME_SPOT_MS;
  if (now < spotFreeAt) {
    for (const control of areas.flatMap((area) => [...area.querySelectorAll(CONTROLS)]).filter(isUnderFinger)) {
      until.set(control, Math.max(until.get(control) ?? 0, spotFreeAt));
    }
  }
  mark([...until].filter(([, end]) => end >= now));
}

function mark(ends) {
  for (const element of waiting) element.removeAttribute("aria-disabled");
  waiting.clear();
  for (const [element] of ends) {
    element.setAttribute("aria-disabled", "true");
    waiting.add(element);
  }
  clearTimeout(timer);
  if (ends.length) timer = setTimeout(guard, Math.min(...ends.map(([, end]) => end)) + 10 - performance.now());
}

function ignoreSlip(event) {
  const control = event.target.closest(CONTROLS);
  if (!control || !(isDoubleTap(event.timeStamp) || waiting.has(control))) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const area of areas) area.addEventListener("click", ignoreSlip, { capture: true });
game.addEventListener("board", guard);

// What came with the page has been there since the press that opened it.
for (const control of document.querySelectorAll("#dock [name=action], [data-weighty]")) {
  readyAt.set(placeOf(control), control.matches("[data-weighty]") ? SAME_SPOT_MS : 0);
}
guard();
