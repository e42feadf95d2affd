// A card travels as a plain back on the stage, and takes over from it once that stands on edge in its place.
// A card in motion has its styles worked out at every frame, and each animation that ends has the page's layers sorted
// again. So a few backs, with one animation each, fly a whole deal.
import { animate, between, centreOf, onStage } from "./cues.js";

export const FLIGHT_MS = 400;
const TRAVEL_MS = 320;
const RAISED = 1.06;
const PROPORTION = 1.4; // of a card's height to its width

const edgeOn = (turns) => (turns ? 0.02 : 1.04);

// The card's own part of its flight. It is unseen until then.
export function land(card, delay, turns) {
  const transform = `translateY(-4%) scale(${edgeOn(turns)}, ${RAISED})`;
  const keyframes = [
    { transform, opacity: 0 },
    { transform, opacity: 1, offset: 0.001 },
    { transform: "translateY(0) scale(1)", opacity: 1 },
  ];
  const landing = animate(card, keyframes, { delay: delay + TRAVEL_MS, duration: FLIGHT_MS - TRAVEL_MS });
  return { card, delay, turns, landing };
}

// `flights` are what `land` gave, in the order of their delays.
export function fly(felt, flights) {
  const toCome = flights.filter(
    ({ card, delay, landing }) => card.isConnected && landing.currentTime < delay + TRAVEL_MS,
  );
  if (!toCome.length) return;
  // All is measured before anything changes.
  const stage = felt.querySelector("#stage").getBoundingClientRect();
  const shoe = centreOf(felt.querySelector(".shoe .box"));
  const lanes = [];
  for (const flight of toCome) {
    const width = flight.card.getBoundingClientRect().height / RAISED / PROPORTION;
    const free = lanes.find((lane) => lane[lane.length - 1].delay + TRAVEL_MS < flight.delay);
    const measured = { ...flight, width, place: centreOf(flight.card) };
    if (free) free.push(measured);
    else lanes.push([measured]);
  }
  for (const lane of lanes) flyOneBack(lane, stage, shoe);
}

function flyOneBack(lane, stage, shoe) {
  const size = Math.max(...lane.map(({ width }) => width), 1);
  const back = onStage(document.createElement("i"), stage, shoe);
  back.className = "flying-back";
  back.style.fontSize = `${size}px`;
  const [{ delay: first, landing }] = lane;
  const duration = lane[lane.length - 1].delay + TRAVEL_MS - first;
  const keyframes = lane.flatMap(({ delay, turns, width, place }) => {
    const at = (share) => Math.min((delay - first + share * TRAVEL_MS) / duration, 1);
    const scale = (across, down) => `scale(${(across * width) / size}, ${(down * width) / size})`;
    const inShoe = `translate(0, 0) rotate(-25deg) ${scale(0.6, 0.6)}`;
    const above = `${between(shoe, { ...place, y: place.y - width * 0.03 })} rotate(0) ${scale(RAISED, RAISED)}`;
    const arrived = `${between(shoe, place)} rotate(0) ${scale(edgeOn(turns), RAISED)}`;
    return [
      { transform: inShoe, opacity: 0, offset: at(0) },
      { transform: inShoe, opacity: 1, offset: at(0.025), easing: "ease-out" },
      { transform: above, opacity: 1, offset: at(0.775) },
      { transform: arrived, opacity: 1, offset: at(1) },
      { transform: arrived, opacity: 0, offset: at(1) },
    ];
  });
  const flight = animate(back, keyframes, { delay: first, duration });
  if (landing.startTime !== null) flight.startTime = landing.startTime;
}
