// Cards leave the shoe in the order in which they were dealt. Then the house turns its own, and draws.
import { animate, at, between, centreOf, lift, onceDrawn, playEffect } from "./cues.js";
import { play } from "../../shared/sound.js";

const FLIGHT_MS = 400;
const TURNS_AT = 0.8; // of its flight
const TURN_MS = 360;
const WHOLE_DEAL_MS = 1700; // a full table is dealt faster
const SLOWEST_CARD_MS = 190;
const HOUSE_PAUSE_MS = 220;

const faceOf = (card) => (card.matches(".back") ? null : card.getAttribute("aria-label"));
const placeInHand = (card) => [...card.parentElement.children].indexOf(card);

// What each seat and the house hold. The ids change with the round.
export function cardsOnFelt(felt) {
  const all = [...felt.querySelectorAll(".hands")];
  return new Map(all.map((hands) => [hands.id, [...hands.querySelectorAll(".card")].map(faceOf)]));
}

// The cards that have been turned up or added since `before`, the guests' first.
export function newCards(felt, before) {
  return [...felt.querySelectorAll(".seat .hands"), felt.querySelector(".house .hands")].flatMap((hands) => {
    const left = [...(before.get(hands.id) ?? [])];
    const wasThere = (face) => left.includes(face) && left.splice(left.indexOf(face), 1);
    const isDeal = left.length === 0;
    const cards = [...hands.querySelectorAll(".card")];
    // Of two equal cards, the one that lies earlier in its hand is taken for the older. A split moves one to the front.
    if (!isDeal) cards.sort((one, other) => placeInHand(one) - placeInHand(other));
    const ofHouse = Boolean(hands.closest(".house"));
    return cards
      .filter((card) => !wasThere(faceOf(card)))
      .map((card, index) => ({ card, ofHouse, dealt: isDeal && index < 2, turned: Boolean(wasThere(null)) }));
  });
}

// Returns when the last card lands.
export function deal(felt, cards, start) {
  const gap = Math.min(WHOLE_DEAL_MS / cards.length, SLOWEST_CARD_MS);
  const flights = [];
  const landings = new Map();
  let next = start;
  let end = start;
  for (const { card, ofHouse, dealt, turned } of cards) {
    const isHoleCard = ofHouse && dealt && card.previousElementSibling && faceOf(card);
    const delay = ofHouse && !dealt ? end + HOUSE_PAUSE_MS : next;
    lift(card);
    if (turned) {
      end = turn(card, delay);
      showUntil(backOf(card), end - TURN_MS / 2);
    } else if (isHoleCard) {
      end = turn(card, delay + FLIGHT_MS + HOUSE_PAUSE_MS);
      flights.push({ card, flight: takeOff(card, delay), turns: false, faceUpAt: end - TURN_MS / 2 });
    } else {
      end = delay + FLIGHT_MS;
      const turns = faceOf(card) !== null;
      flights.push({
        card,
        flight: takeOff(card, delay),
        turns,
        faceUpAt: turns ? delay + FLIGHT_MS * TURNS_AT : null,
      });
    }
    next = delay + gap;
    landings.set(card.closest(".hand").querySelector(".badges"), end);
  }
  for (const [badges, delay] of landings) {
    lift(badges);
    animate(badges, { opacity: [0, 1], transform: ["scale(0.6)", "none"] }, { delay, duration: 160 });
  }
  onceDrawn(() => steer(felt, flights));
  return end;
}

// The card is unseen until it is steered.
function takeOff(card, delay) {
  at(delay + FLIGHT_MS * 0.3, () => play("card"));
  return animate(card, { opacity: [0, 0] }, { delay, duration: FLIGHT_MS });
}

function steer(felt, flights) {
  const shoe = centreOf(felt.querySelector(".shoe .box"));
  // All are measured before any moves.
  const ready = flights.map((one) => ({ ...one, place: centreOf(one.card), back: one.faceUpAt && backOf(one.card) }));
  for (const { flight, turns, faceUpAt, place, back } of ready) {
    if (flight.playState === "finished") continue;
    const inShoe = `${between(place, shoe)} rotate(-25deg) scale(0.6)`;
    flight.effect.setKeyframes([
      { transform: inShoe, opacity: 0 },
      { transform: inShoe, opacity: 1, offset: 0.02, easing: "ease-out" },
      { transform: "translate(0, -6%) rotate(0) scale(1.06)", offset: 0.62 },
      { transform: `translate(0, -4%) rotate(0) scale(${turns ? 0.02 : 1.04}, 1.06)`, offset: TURNS_AT },
      { transform: "translate(0, 0) rotate(0) scale(1)", opacity: 1 },
    ]);
    if (back) showUntil(back, faceUpAt, flight.startTime);
  }
}

function turn(card, delay) {
  const transform = ["none", "translateY(-8%) scale(0.02, 1.1)", "none"];
  animate(card, { transform }, { delay, duration: TURN_MS, easing: "ease-in-out", fill: "none" });
  at(delay, () => play("card"));
  return delay + TURN_MS;
}

// Making one brings the page's styles up to date, as measuring does.
function backOf(card) {
  return new KeyframeEffect(card, { opacity: [1, 0] }, { duration: 1, fill: "backwards", pseudoElement: "::after" });
}

// As a delay, during which the page has nothing to work out.
function showUntil(back, delay, since = null) {
  back.updateTiming({ delay });
  playEffect(back, since);
}

// Setting up the cards' type costs more than a deal itself, so it is done beforehand, with cards that are never painted.
export function rehearse(felt) {
  const extras = [...felt.querySelectorAll(".hands")].map((hands) => {
    const hand = Object.assign(document.createElement("div"), { className: "hand" });
    hand.innerHTML = `<span class="cards"><span class="card rank-T suit-S"><b>10</b> <i>♠</i></span></span>
      <span class="badges"><span class="score">10</span> <span class="outcome">10</span></span>`;
    return hands.appendChild(hand);
  });
  centreOf(felt);
  for (const hand of extras) hand.remove();
}
