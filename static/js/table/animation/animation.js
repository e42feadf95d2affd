// Acts out the difference between two boards. The guest can always play on, and a scene that is cut short
// leaves the newer board on the page.
import { afterFrames, at, cut } from "./cues.js";
import { cardsOnFelt, deal, isLargeDeal, newCards, rehearse } from "./dealing.js";
import { drawLateSeats, lateSeats } from "./late_seats.js";
import { PAYOUT_MS, measureForPayout, payOut, placeBet, pop, soundPayout, sparkle } from "./payout_animation.js";
import { play } from "../../shared/sound.js";
import { copyWaiters, hold, release } from "./waiting.js";

const BEAT_MS = 180; // between the last card and the results
const LONGEST_QUEUE_MS = 2200; // how far the cards may fall behind the game
const SEATS_A_FRAME = 3;
const LATE_OUTCOMES = ".seat .outcome:is(.win, .push, .lose), .settled ~ .seats .outcome.blackjack";

const felt = document.querySelector(".felt");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let dealtUntil = 0;
let suspense = null; // while a round's end is held back: the copies that stand in, if they still do, and who waits to hear

// Settles once the round's end may be told.
export function afterAnimation() {
  return new Promise((resolve) => (suspense ? suspense.listeners.push(resolve) : resolve()));
}

// `update` changes the page. Unless it `isNews`, the change is not acted out.
// Returns whether the felt has so much to show that it should have the next frame to itself.
export function perform(isNews, update) {
  release();
  const before = look();
  const copies = copyWaiters();
  update();
  const cards = newCards(felt, before.cards);
  const { round, settled } = lookAtHouse();
  const hasEnded = settled && cards.length > 0 && (!before.settled || round !== before.round);
  const isStill = reducedMotion.matches || document.hidden;
  if (!isNews || isStill || round !== before.round) endScene();
  if (!hasEnded && !suspense?.copies) drawLateSeats();
  if (!isNews) return false;

  const now = look();
  const blackjacks = now.blackjacks.filter((id) => !before.blackjacks.includes(id));
  const isCrowning = now.champion && !before.champion;
  const bets = now.bets.filter((id) => !before.bets.includes(id));
  if (bets.length) play("chip");
  if (isStill) {
    if (cards.length) play("card");
    if (isCrowning) play("champion");
    else if (hasEnded && hasWon()) play("win");
    return false;
  }

  if (hasEnded) suspense = { copies: round === before.round ? copies : asDealt(copies), listeners: [] };
  if (suspense?.copies) hold(suspense.copies);
  const start = Math.min(Math.max(dealtUntil - performance.now(), 0), LONGEST_QUEUE_MS);
  const end = cards.length ? deal(felt, cards, start) : start;
  dealtUntil = performance.now() + end;
  for (const id of bets) placeBet(felt.querySelector(`#${id} .stake .pile`));
  for (const id of new Set(blackjacks)) at(end, () => cheer(id));
  if (cards.some(({ dealt }) => dealt) && !hasEnded) {
    for (const result of felt.querySelectorAll(".wager:is(.hit, .missed)")) pop(result, end);
  }
  if (hasEnded) {
    popOutcomes(felt, before.blackjacks, end + BEAT_MS);
    at(end + BEAT_MS, () => reveal(isCrowning));
  } else if (isCrowning && !suspense) {
    crown();
  }
  return isLargeDeal(cards) || (hasEnded && lateSeats().length >= SEATS_A_FRAME);
}

// A round that ends as it is dealt shows its own bets meanwhile, and none of the last one's results.
function asDealt(copies) {
  for (const copy of copies.values()) {
    for (const result of copy.querySelectorAll(".insured, .wager:is(.hit, .missed)")) result.remove();
  }
  for (const template of felt.querySelectorAll(".gain template")) {
    const { id } = template.closest(".seat");
    for (const part of template.content.children)
      copies.set(`${id} ${part.classList[0]}`, document.importNode(part, true));
  }
  return new Map([...copies].filter(([, copy]) => !copy.matches(".gain, .result")));
}

function lookAtHouse() {
  return { round: felt.querySelector(".house .hands").id, settled: felt.querySelector(".house.settled") !== null };
}

function look() {
  const idsOf = (selector, holder) => [...felt.querySelectorAll(selector)].map((one) => one.closest(holder).id);
  return {
    cards: cardsOnFelt(felt),
    ...lookAtHouse(),
    bets: idsOf(".stake .pile", ".seat"),
    blackjacks: idsOf(".seat .outcome.blackjack", ".hands"),
    champion: felt.querySelector(".podium .place-1") !== null,
  };
}

function hasWon() {
  return document.querySelector("#result.won") !== null;
}

function cheer(id) {
  const outcomes = [...felt.querySelectorAll(`#${id} .outcome.blackjack`)];
  for (const outcome of outcomes) sparkle(outcome.closest(".hand").querySelector(".cards"), 14);
  if (outcomes[0]?.closest(".mine, .tv")) play("blackjack");
}

function popOutcomes(holder, known, delay) {
  for (const outcome of holder.querySelectorAll(LATE_OUTCOMES)) {
    const isKnown = outcome.matches(".blackjack") && known.includes(outcome.closest(".hands").id);
    if (!isKnown && !outcome.closest("[data-late]")) pop(outcome, delay);
  }
}

function reveal(isCrowning) {
  const { copies } = suspense;
  const measures = measureForPayout(felt, (seat) => copies.get(`${seat.id} spot`)?.querySelector(".stake .pile"));
  suspense.copies = null;
  release();
  // The podium moves the house aside, so it waits for the chips.
  const podium = isCrowning && felt.querySelector(".podium");
  if (podium) podium.dataset.held = "";
  payOut(measures, [...felt.querySelectorAll(".seat:not([data-late])")]);
  soundPayout(felt);
  if (hasWon()) play("win");
  if (podium) at(PAYOUT_MS, crown);
  const late = lateSeats();
  if (late.length) afterFrames(1, () => payLate(late, measures));
  else endSuspense();
}

function payLate(ids, measures) {
  const batch = ids.slice(0, SEATS_A_FRAME);
  const known = look().blackjacks;
  drawLateSeats(batch);
  const seats = batch.map((id) => document.getElementById(id));
  for (const seat of seats) popOutcomes(seat, known, 0);
  payOut(measures, seats);
  const rest = ids.slice(SEATS_A_FRAME);
  afterFrames(0, rest.length ? () => payLate(rest, measures) : endSuspense);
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
  for (const listener of suspense?.listeners ?? []) listener();
  suspense = null;
}

function endScene() {
  cut();
  release();
  drawLateSeats();
  endSuspense();
  dealtUntil = 0;
}

if (!reducedMotion.matches) document.fonts.load("700 1em Indices").then(() => rehearse(felt));

// What was measured no longer holds.
addEventListener("orientationchange", endScene);
