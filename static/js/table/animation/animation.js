// Acts out the difference between two boards. The page holds the newer one from the start, so the guest can
// always play on, and cutting a scene short leaves nothing to put right.
import { at, cut } from "./cues.js";
import { cardsOnFelt, deal, newCards, rehearse } from "./dealing.js";
import { PAYOUT_MS, payOut, placeBet, pop, sparkle } from "./payout_animation.js";
import { play } from "../../shared/sound.js";
import { copyWaiters, hold, release } from "./waiting.js";

const BEAT_MS = 180; // between the last card and the results
const LONGEST_QUEUE_MS = 2200; // how far the cards may fall behind the game
const LATE_OUTCOMES = ".seat .outcome:is(.win, .push, .lose), .settled ~ .seats .outcome.blackjack";

const felt = document.querySelector(".felt");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let dealtUntil = 0;
let suspense = null; // while a round's end is held back: the copies that stand in, and who waits to hear

// Settles once the round's end may be told.
export function afterAnimation() {
  return new Promise((resolve) => (suspense ? suspense.listeners.push(resolve) : resolve()));
}

// `update` changes the page. Unless it `isNews`, the change is not acted out.
export function perform(isNews, update) {
  release();
  const before = look();
  const copies = copyWaiters();
  update();
  const now = look();
  const cards = newCards(felt, before.cards);
  const hasEnded = now.settled && cards.length > 0 && (!before.settled || now.round !== before.round);
  const blackjacks = now.blackjacks.filter((id) => !before.blackjacks.includes(id));
  const isCrowning = now.champion && !before.champion;
  const isStill = reducedMotion.matches || document.hidden;

  if (!isNews || isStill || now.round !== before.round) endScene();
  if (!isNews) return;
  const bets = now.bets.filter((id) => !before.bets.includes(id));
  if (bets.length) play("chip");
  if (isStill) {
    if (cards.length) play("card");
    if (isCrowning) play("champion");
    else if (hasEnded && hasWon()) play("win");
    return;
  }

  const start = Math.min(Math.max(dealtUntil - performance.now(), 0), LONGEST_QUEUE_MS);
  const end = cards.length ? deal(felt, cards, start) : start;
  dealtUntil = performance.now() + end;
  for (const id of bets) placeBet(felt.querySelector(`#${id} .stake .pile`));
  for (const id of blackjacks) at(end, () => cheer(id));
  if (cards.some(({ dealt }) => dealt) && !hasEnded) {
    for (const result of felt.querySelectorAll(".wager:is(.hit, .missed)")) pop(result, end);
  }
  if (hasEnded) {
    // A round that ends as it is dealt has no use for the last one's results.
    const lasting = ([, copy]) => now.round === before.round || !copy.matches(".gain, .result");
    suspense = { copies: new Map([...copies].filter(lasting)), listeners: [] };
    const known = (outcome) => before.blackjacks.includes(outcome.closest(".hands").id);
    for (const outcome of felt.querySelectorAll(LATE_OUTCOMES)) {
      if (!known(outcome)) pop(outcome, end + BEAT_MS);
    }
    at(end + BEAT_MS, () => reveal(isCrowning));
  } else if (isCrowning && !suspense) {
    crown();
  }
  if (suspense) hold(suspense.copies);
}

function look() {
  const idsOf = (selector, holder) => [...felt.querySelectorAll(selector)].map((one) => one.closest(holder).id);
  return {
    cards: cardsOnFelt(felt),
    round: felt.querySelector(".house .hands").id,
    settled: felt.querySelector(".house.settled") !== null,
    bets: idsOf(".stake .pile", ".seat"),
    blackjacks: idsOf(".seat .outcome.blackjack", ".hands"),
    champion: felt.querySelector(".podium .place-1") !== null,
  };
}

function hasWon() {
  return document.querySelector("#result.won") !== null;
}

function cheer(id) {
  const cards = felt.querySelector(`#${id} .outcome.blackjack`)?.closest(".hand").querySelector(".cards");
  if (!cards) return;
  sparkle(cards, 14);
  if (cards.closest(".mine, .tv")) play("blackjack");
}

function reveal(isCrowning) {
  const { copies } = suspense;
  endSuspense();
  // The podium moves the house aside, so it waits for the chips.
  const podium = isCrowning && felt.querySelector(".podium");
  if (podium) podium.dataset.held = "";
  payOut(felt, (seat) => copies.get(`${seat.id} spot`)?.querySelector(".stake .pile"));
  if (hasWon()) play("win");
  if (podium) at(PAYOUT_MS, crown);
}

function crown() {
  release();
  const podium = felt.querySelector(".podium");
  if (!podium) return;
  pop(podium, 0);
  sparkle(podium, 48, { colourful: true });
  play("champion");
}

function endSuspense() {
  release();
  for (const listener of suspense?.listeners ?? []) listener();
  suspense = null;
}

function endScene() {
  cut();
  endSuspense();
  dealtUntil = 0;
}

if (!reducedMotion.matches) document.fonts.load("700 1em Indices").then(() => rehearse(felt));

// What was measured no longer holds.
addEventListener("orientationchange", endScene);
