// Tells the guest what is happening: to a screen reader, in the tab's title, and by sound and vibration.
// The sentences come with the board, in `data-say`, and each is announced when it changes.
import { game } from "./board.js";
import { play } from "./sound.js";

const announcer = document.getElementById("announcer");
const clock = document.getElementById("clock");
const title = document.title;
// In the order of events. Only a bet stands unchanged from before a deal until after it.
const SPEAKERS = [".stake", ".seat .hands", "#house .hands", "#shoe p", "#result", "#podium h2", "#prompt"];
let before = state(Number(game.dataset.round));

export function announce(sentence) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.children.length > 30) announcer.firstChild.remove();
}

function state(round) {
  const sentences = new Map();
  for (const speaker of SPEAKERS) {
    for (const element of game.querySelectorAll(`${speaker}[data-say]`)) {
      const key = `${speaker} ${element.closest(".seat")?.id} ${speaker === ".stake" ? "" : round}`;
      if (element.dataset.say.trim()) sentences.set(key, element.dataset.say.trim());
    }
  }
  const { situation } = document.getElementById("prompt").dataset;
  return {
    sentences,
    myTurn: situation === "turn" || situation === "insurance",
    onTheClock: ["turn", "insurance", "bet", "deal_in", "broke"].includes(situation),
    cards: `${round} ${game.querySelectorAll(".card").length}`,
    won: game.querySelector("#result.won") && round,
  };
}

function showTitle({ myTurn }) {
  document.title = myTurn ? `▶ ${game.dataset.yourTurn} · ${title}` : title;
}

game.addEventListener("board", ({ detail: { round } }) => {
  const now = state(round);
  for (const [key, sentence] of now.sentences) {
    if (before.sentences.get(key) !== sentence) announce(sentence);
  }
  showTitle(now);
  if (now.myTurn && !before.myTurn) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
  } else if (now.cards !== before.cards) {
    play("card");
  }
  if (now.won && now.won !== before.won) play("win", parseFloat(getComputedStyle(document.getElementById("result")).animationDelay));
  before = now;
});

clock.addEventListener("low", () => {
  if (!before.onTheClock) return;
  announce(clock.dataset.sayLow);
  play("low");
});

showTitle(before);
