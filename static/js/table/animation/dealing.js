// Cards leave the shoe in the order in which they were dealt. Then the house turns its own, and draws.
import { afterFrames, animate, at, bringIn, centreOf, leaveOut, lift, startTime, stopTime } from "./cues.js";
import { FLIGHT_MS, fly, land } from "./flights.js";
import { play } from "../../shared/sound.js";

const TURN_MS = 360;
const WHOLE_DEAL_MS = 1700; // a full table is dealt faster
const SLOWEST_CARD_MS = 190;
const HOUSE_PAUSE_MS = 220;
const LARGE_DEAL = 10; // cards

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

export const isLargeDeal = (cards) => cards.filter(({ dealt }) => dealt).length >= LARGE_DEAL;

// Returns when the last card lands.
export function deal(felt, cards, start) {
  const gap = Math.min(WHOLE_DEAL_MS / cards.length, SLOWEST_CARD_MS);
  const flights = [];
  const landings = new Map();
  let next = start;
  let end = start;
  if (isLargeDeal(cards)) stopTime();
  for (const { card, ofHouse, dealt, turned } of cards) {
    const isHoleCard = ofHouse && dealt && card.previousElementSibling && faceOf(card);
    const delay = ofHouse && !dealt ? end + HOUSE_PAUSE_MS : next;
    lift(card);
    if (turned) {
      end = turn(card, delay);
    } else if (isHoleCard) {
      flights.push(takeOff(card, delay, false));
      end = turn(card, delay + FLIGHT_MS + HOUSE_PAUSE_MS);
    } else {
      flights.push(takeOff(card, delay, faceOf(card) !== null));
      end = delay + FLIGHT_MS;
    }
    next = delay + gap;
    landings.set(card.closest(".hand").querySelector(".badges"), end);
  }
  for (const [badges, delay] of landings) {
    lift(badges);
    animate(badges, { opacity: [0, 1], transform: ["scale(0.6)", "none"] }, { delay, duration: 160 });
  }
  if (isLargeDeal(cards)) layOutLater(cards, () => fly(felt, flights));
  else afterFrames(1, () => fly(felt, flights));
  return end;
}

// The felt has the first frame, and the rest of the page the next two. Then come the hands, still unseen, a few at a time.
function layOutLater(cards, then) {
  const hands = [
    ...new Set(cards.filter(({ dealt, ofHouse }) => dealt && !ofHouse).map(({ card }) => card.closest(".hand"))),
  ];
  hands.forEach(leaveOut);
  const half = Math.ceil(hands.length / 2);
  afterFrames(3, () => bringIn(hands.slice(0, half)));
  afterFrames(4, () => bringIn(hands.slice(half)));
  afterFrames(5, () => {
    then();
    startTime();
  });
}

function takeOff(card, delay, turns) {
  at(delay + FLIGHT_MS * 0.3, () => play("card"));
  return land(card, delay, turns);
}

function turn(card, delay) {
  const transform = ["none", "translateY(-8%) scale(0.02, 1.1)", "none"];
  animate(card, { transform }, { delay, duration: TURN_MS, easing: "ease-in-out", fill: "none" });
  // As a delay, during which the page has nothing to work out.
  animate(card, { opacity: [1, 0] }, { delay: delay + TURN_MS / 2, duration: 1, pseudoElement: "::after" });
  at(delay, () => play("card"));
  return delay + TURN_MS;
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
