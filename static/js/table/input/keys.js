// Keyboard play: the shortcuts, and keeping the focus when an update takes its button away.
// A letter plays only when it is plainly meant: pressed alone, and not while the guest is at the talk.
import { toggleAhead } from "./ahead.js";
import { game } from "../board.js";
import { controlFor } from "../../shared/letters.js";
import { send } from "./moves.js";
import { prefers } from "../../shared/preferences.js";
import { guard, isDoubleTap, notePress } from "./double_tap.js";
import { closeSheet } from "../sheets/sheets.js";

const ALONE_MS = 350; // a letter that another follows sooner is the start of a word
const TYPING_MS = 1500; // and the word, or sentence, goes on until a pause as long as this
const FIELDS = "input:not([type=checkbox]), textarea, select";
const controls = document.getElementById("controls");
let busyWith = null; // where the guest last pressed or went: "controls", "talk" or neither
let byKeyboard = false;
let pending = null;
let typedAt = -Infinity;

function focusDock() {
  (controls.querySelector(":is(.primary, .second):enabled:not([data-weighty])") ?? controls).focus({
    preventScroll: true,
  });
}

function backToTheCards() {
  closeSheet();
  focusDock();
}

function use(control, at) {
  pending = null;
  if (control.matches("a")) return document.activeElement.closest(control.hash) ? backToTheCards() : control.click();
  if (isDoubleTap(at)) return;
  notePress(at);
  // The turn may have come, or gone, since the key went down.
  const move = control.dataset.ahead ?? control.value;
  if (document.getElementById(`do-${move}`)?.disabled === false) send(move);
  else if (controls.querySelector(`[data-ahead=${move}]`)) toggleAhead(move);
}

function isCharacter(event) {
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return !isChord && (!/^[A-Z]\w+$/.test(event.key) || /^(Process|Unidentified|Dead|Backspace)$/.test(event.key));
}

addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.repeat && event.key === "Enter" && controls.contains(event.target)) event.preventDefault();
  if (event.key === "Escape" && event.target.closest("#side")) backToTheCards();
  if (!event.key || event.repeat || !isCharacter(event) || event.target.matches(FIELDS)) return;
  if (busyWith === "talk" || document.querySelector("#question > *")) return;
  const isTyping = event.timeStamp - typedAt < TYPING_MS;
  const control = prefers("keys") ? controlFor(event) : undefined;
  if (event.key === " " && !isTyping && !pending) return;
  if (control || event.key === " ") event.preventDefault(); // in a sentence, a space must not press the focused button
  if (control && control === pending?.control) return;
  if (control && !pending && !isTyping) {
    pending = { control, timer: setTimeout(use, ALONE_MS, control, event.timeStamp) };
  } else {
    clearTimeout(pending?.timer);
    pending = null;
    typedAt = event.timeStamp;
  }
});

// Nor may the Enter that ends a sentence which was typed beside the field.
addEventListener("keydown", (event) => {
  const isTyping = event.timeStamp - typedAt < TYPING_MS;
  if (event.key === "Enter" && isTyping && event.target.matches("button")) event.preventDefault();
});

function notePlace({ target }) {
  busyWith = target.closest?.("#controls, #talk")?.id ?? null;
}

addEventListener("pointerdown", (event) => {
  byKeyboard = false;
  notePlace(event);
});
addEventListener("focusin", notePlace);

game.addEventListener("board", () => {
  const focused = document.activeElement;
  const isLost = focused === document.body || focused === controls || focused.disabled;
  if (!byKeyboard || busyWith !== "controls" || !isLost) return;
  focusDock();
  guard();
});
