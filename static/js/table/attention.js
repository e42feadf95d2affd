// Tells the guest what is happening: to a screen reader, in the tab's title, and by sound and vibration.
// The sentences come with the board, in `data-say`, and each is announced when it changes.
import { game } from "./board.js";
import { afterAnimation } from "./animation/animation.js";
import { title } from "../room/title.js";
import { play } from "../shared/sound.js";

const announcer = document.getElementById("announcer");
const clock = document.getElementById("clock");
// In the order of events, with all others last. What follows the house's cards waits until they are down.
const AT_ONCE = [".stake", ".seat .hands"];
const AFTER_THE_CARDS = ["#house .hands", "#shoe p", ".wager", "#result", "#podium h2", "#tally p", "*"];
// These stand unchanged from before a deal until after it. Others are said anew in each round.
const LASTING = [".stake", "#tally p"];
// Nor is a guest told in each round why they take no part.
const LASTING_PROMPTS = ["banned", "removed", "left", "reassigned", "claiming", "claim_declined", "out", "sitting_out"];
let before = state(Number(game.dataset.round));

export function announce(sentence) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.children.length > 30) announcer.firstChild.remove();
}

// Another guest's result, in the words and figures that their seat shows.
function resultAt(seat) {
  const shown = [...seat.querySelectorAll(".outcome, .gain[data-waits] .figure")].map((one) => one.textContent.trim());
  return shown.length ? `${seat.querySelector(".named").textContent}: ${shown.join(", ")}` : "";
}

function state(round) {
  const sentences = new Map();
  const heard = new Set();
  for (const speaker of [...AT_ONCE, ...AFTER_THE_CARDS]) {
    for (const element of game.querySelectorAll(`${speaker}[data-say]`)) {
      if (heard.has(element)) continue;
      heard.add(element);
      const text = element.dataset.say.trim();
      const isPassing = element.id === "prompt" && !LASTING_PROMPTS.includes(element.dataset.situation);
      const lasts = LASTING.includes(speaker) || (speaker === "*" && !isPassing);
      const holder = element.closest(".seat") ?? element.closest("[id]");
      const key = `${speaker} ${holder.id} ${text} ${lasts ? "" : round}`;
      if (text) sentences.set(key, { text, waits: !AT_ONCE.includes(speaker) || element.closest("[data-held]") });
    }
  }
  for (const seat of game.querySelectorAll(".house.settled ~ .seats .seat:not(.mine, [data-late])")) {
    const text = resultAt(seat);
    if (text) sentences.set(`result ${seat.querySelector(".hands").id}`, { text, waits: true });
  }
  const { situation } = document.getElementById("prompt").dataset;
  return {
    sentences,
    myTurn: situation === "turn" || situation === "insurance",
    onTheClock: ["turn", "insurance", "bet", "deal_in", "broke"].includes(situation),
  };
}

function showTitle({ myTurn }) {
  document.title = myTurn ? `▶ ${game.dataset.yourTurn} · ${title()}` : title();
}

game.addEventListener("board", ({ detail: { round } }) => {
  const now = state(round);
  for (const [key, { text, waits }] of now.sentences) {
    if (before.sentences.has(key)) continue;
    if (waits) afterAnimation().then(() => announce(text));
    else announce(text);
  }
  showTitle(now);
  if (now.myTurn && !before.myTurn) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
  }
  before = now;
});

clock.addEventListener("low", () => {
  if (!before.onTheClock) return;
  announce(clock.dataset.sayLow);
  play("low");
});

showTitle(before);
