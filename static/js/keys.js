// Keyboard play: the shortcuts, and keeping the focus when an update takes its button away.
import { game } from "./board.js";
import { prefers } from "./preferences.js";

const controls = document.getElementById("controls");
let focusInControls = false;
let byKeyboard = false;

addEventListener("keydown", (event) => {
  byKeyboard = true;
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !prefers("keys")) return;
  // On a layout without Latin letters, the key's place stands in for its letter.
  const key = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

addEventListener("pointerdown", ({ target }) => {
  byKeyboard = false;
  focusInControls = controls.contains(target);
});
addEventListener("focusin", ({ target }) => (focusInControls = controls.contains(target)));

game.addEventListener("board", () => {
  const focused = document.activeElement;
  if (!byKeyboard || !focusInControls || !(focused === document.body || focused === controls || focused.disabled)) return;
  (controls.querySelector(".primary:enabled") ?? controls).focus({ preventScroll: true });
});
