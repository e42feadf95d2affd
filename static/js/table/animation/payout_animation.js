// Chips slide to the winners or away, and a blackjack and a champion get their sparks.
import { animate, at, between, centreOf, lift, onStage } from "./cues.js";
import { play } from "../../shared/sound.js";

const SLIDE_MS = 520;
const REST_MS = 260;
const COLOURS = 8;

export const PAYOUT_MS = 2 * SLIDE_MS + REST_MS;

// Measuring is free only before the results change the page. `bets` gives a copy of the pile that a seat had in its circle.
export function measureForPayout(felt, bets) {
  const seats = [...felt.querySelectorAll(".seat")].flatMap((seat) => {
    const circle = seat.querySelector(".spot:not([data-held]) .stake");
    const avatar = seat.querySelector(".avatar");
    if (!circle || !avatar) return [];
    return { seat, bet: bets(seat), size: circle.offsetWidth * 0.66, spot: centreOf(circle), plate: centreOf(avatar) };
  });
  return {
    seats,
    house: centreOf(felt.querySelector(".house .hands")),
    stage: felt.querySelector("#stage").getBoundingClientRect(),
  };
}

export function payOut({ seats, house, stage }, paid) {
  for (const { seat, bet, size, spot, plate } of seats) {
    const gain = paid.includes(seat) && seat.querySelector(".gain");
    if (!gain) continue;
    const pile = gain.querySelector(".pile");
    const slide = (chips, keyframes, duration) => {
      const copy = onStage(chips.cloneNode(true), stage, { x: spot.x - size / 2, y: spot.y - size * 0.7 });
      copy.style.fontSize = `${size}px`;
      animate(copy, keyframes, { duration, fill: "both" });
    };
    const home = { transform: `${between(spot, plate)} scale(0.5)`, opacity: 0 };
    const resting = { transform: "translate(0, 0) scale(1)", opacity: 1, easing: "ease-in" };
    const atHouse = { transform: `${between(spot, house)} scale(0.8)`, opacity: 0, easing: "ease-out" };
    const leaving = { ...resting, offset: (SLIDE_MS + REST_MS) / PAYOUT_MS };
    if (gain.matches(".lost")) {
      slide(
        bet ?? pile,
        [resting, { ...resting, offset: 0.25 }, { opacity: 1, offset: 0.85 }, atHouse],
        SLIDE_MS + REST_MS,
      );
    } else if (bet) {
      slide(bet, [resting, leaving, home], PAYOUT_MS);
    }
    if (gain.matches(".won")) {
      const beside = { ...resting, transform: `translate(${size * 0.25}px, ${size * -0.55}px) scale(1)` };
      const arrived = { ...beside, offset: SLIDE_MS / PAYOUT_MS };
      slide(
        pile,
        [atHouse, { opacity: 1, offset: 0.08 }, arrived, { ...beside, offset: leaving.offset }, home],
        PAYOUT_MS,
      );
    }
    pop(gain, SLIDE_MS + REST_MS);
  }
}

export function soundPayout(felt) {
  at(SLIDE_MS / 2, () => felt.querySelector(".gain") && play("chips"));
}

export function placeBet(pile) {
  animate(
    pile,
    { transform: ["translateY(90%) scale(1.3)", "none"], opacity: [0, 1] },
    { duration: 220, easing: "ease-out" },
  );
}

export function pop(element, delay) {
  const keyframes = { opacity: [0, 1, 1], transform: ["scale(0.5)", "scale(1.15)", "none"] };
  lift(element);
  animate(element, keyframes, { delay, duration: 320, easing: "ease-out" });
}

export function sparkle(element, count, { colourful = false } = {}) {
  const stage = document.getElementById("stage").getBoundingClientRect();
  const centre = centreOf(element);
  const reach = element.offsetWidth;
  for (let index = 0; index < count; index++) {
    const spark = onStage(document.createElement("i"), stage, centre);
    spark.className = colourful ? `spark colour-${index % COLOURS}` : "spark";
    const angle = (index / count) * 2 * Math.PI;
    const distance = reach * (0.45 + Math.random() * 0.55);
    const x = Math.cos(angle) * distance;
    const y = Math.sin(angle) * distance * 0.7;
    const keyframes = [
      { transform: "translate(0, 0) rotate(0)", opacity: 1, easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
      { transform: `translate(${x}px, ${y}px) rotate(200deg)`, opacity: 1, offset: 0.5, easing: "ease-in" },
      { transform: `translate(${x * 1.1}px, ${y + reach * 0.35}px) rotate(480deg)`, opacity: 0 },
    ];
    animate(spark, keyframes, { duration: colourful ? 2200 : 1000 });
  }
}
