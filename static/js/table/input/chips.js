// Betting by tapping chips, which go to the circle that was chosen last: the bet, or a side bet.
// The first chip replaces the amount kept from the last round, and the next ones add.
import { wholeNumber } from "../../shared/amounts.js";
import { game } from "../board.js";
import { decision } from "./moves.js";
import { play } from "../../shared/sound.js";

const controls = document.getElementById("controls");
const fields = () => [...controls.querySelectorAll("[data-stake]")];
const amountIn = (field) => wholeNumber(field.value) ?? 0;
const spots = () => Number(document.getElementById("spots")?.value ?? 1);
let aimedAt = "amount";
let tapped = new Set();
let tappedFor = decision();

function aim(id) {
  aimedAt = id;
  const all = fields();
  for (const field of all) field.parentNode.classList.toggle("aimed", all.length > 1 && field.id === id);
}

function add(chip) {
  const bet = document.getElementById("amount");
  const field = document.getElementById(aimedAt) ?? bet;
  const times = (one) => (one === bet ? spots() : 1);
  const elsewhere = fields().reduce((sum, other) => sum + (other === field ? 0 : amountIn(other) * times(other)), 0);
  const covered = Math.floor((Number(bet.dataset.chips) - elsewhere) / times(field));
  const limit = field === bet ? Number(bet.dataset.most) : amountIn(bet) || Number(bet.dataset.most);
  const soFar = tapped.has(field.id) || field.value !== field.defaultValue ? amountIn(field) : 0;
  field.value = Math.max(Math.min(soFar + chip, limit, covered), 0) || "";
  tapped.add(field.id);
  play("chip");
}

function setAll(valueFor) {
  for (const field of fields()) {
    field.value = valueFor(field);
    tapped.add(field.id);
  }
  aim("amount");
}

function repeat() {
  setAll((field) => field.defaultValue);
  for (const option of controls.querySelectorAll("#spots option")) option.selected = option.defaultSelected;
}

controls.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-chip]")?.dataset.chip;
  if (chip === "clear") setAll(() => "");
  else if (chip === "repeat") repeat();
  else if (chip) add(Number(chip));
});

controls.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-stake]")) aim(target.id);
});

// A finger's first tap only chooses a circle, and spares the guest the keyboard.
controls.addEventListener("touchend", (event) => {
  const field = event.target.closest(".circle, .boxed")?.querySelector("[data-stake]");
  if (!field || field.id === aimedAt || !event.cancelable) return;
  event.preventDefault();
  if (document.activeElement.matches("[data-stake]")) field.focus();
  aim(field.id);
});

game.addEventListener("board", () => {
  if (tappedFor !== decision()) {
    tappedFor = decision();
    tapped = new Set();
    aimedAt = "amount";
  }
  aim(aimedAt);
});
aim(aimedAt);
