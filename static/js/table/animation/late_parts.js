// Off the felt, a round's end would show in the dock, the standings and the controls. So their parts are drawn only once
// the last card is down. Until then the dock is the server's `early-dock`, which is the same whatever the result.
import { BET_FIELDS, isEdited } from "../input/bet_fields.js";
import { drawSeats } from "./late_seats.js";
import { morph } from "../../room/morph.js";
import { isHolding } from "./waiting.js";

const NEVER_LATE = ["prompt", "result", "messages", "no-talk", "banner", "claimable", "commitment"];
// These would tell it too. A stand-in among the felt's children would have all of its styles worked out again.
const LATE_ON_FELT = ["tally", "shoe", "guide"];
const late = new Map(); // by id, the HTML that has yet to be drawn
const dock = { real: null, early: null, drawn: null };
let pressed = null;

addEventListener("click", ({ target }) => {
  pressed = isHolding() ? target : null;
});

function contentOf(html) {
  const holder = document.createElement("div");
  holder.innerHTML = html;
  return holder.querySelector("template")?.innerHTML ?? null;
}

// Draws the parts that tell nothing or wait by themselves, and keeps the others for `drawLateParts` and `drawDock`.
export function drawParts(changed) {
  const seats = [];
  for (const [id, html] of changed) {
    const part = document.getElementById(id);
    if (id === "dock") dock.real = html;
    else if (id === "early-dock") dock.early = contentOf(html);
    else if (part?.matches(".seat")) seats.push([id, html]);
    else if (LATE_ON_FELT.includes(id)) late.set(id, html);
    else if (NEVER_LATE.includes(id) || part?.closest(".felt")) morph(id, html);
    else late.set(id, html);
  }
  drawSeats(seats);
}

export function drawLateParts() {
  for (const [id, html] of late) {
    // What the guest presses meanwhile, such as Pause, answers at once.
    const isPressed = !LATE_ON_FELT.includes(id) && document.getElementById(id)?.contains(pressed);
    if (isHolding() && !isPressed) continue;
    late.delete(id);
    morph(id, html);
  }
}

export function drawDock() {
  const html = isHolding() && dock.early ? dock.early : dock.real;
  if (html === dock.drawn) return;
  const fields = html === dock.real && dock.drawn === dock.early ? [...document.querySelectorAll(BET_FIELDS)] : [];
  const typed = fields.filter(isEdited).map((field) => [field, field.value]);
  dock.drawn = html;
  morph("dock", html);
  for (const [field, value] of typed) field.value = value;
}
