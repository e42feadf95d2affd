// "Check this deal": compares a record with what this browser works out, and with what it saw before the bets.
import { commitmentOf, handsFrom, redeal, shoeAfter } from "./deal.js";
import { seenBefore } from "../shared/ledger.js";
import { paysAsItShould } from "./payout_check.js";

const panel = document.getElementById("check");
const { rounds, code, round, guest, cards, nets, sound, followsSoundRound } = panel.dataset;
const written = (hands) => hands.map((hand) => hand.join(" ")).join("|");

async function fetchRecord(number) {
  const response = await fetch(`${rounds}${number}.json`); // the API would not know whose attempt this is
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// An altered record can have any shape, and one that a check cannot read has failed it.
function passes(check) {
  try {
    return check();
  } catch {
    return false;
  }
}

const handsIn = ({ house, guests }) =>
  written([house, ...guests.flatMap(({ hands }) => hands)].map((hand) => hand.cards));
const secretMatches = ({ deal }) => commitmentOf(deal.secret) === deal.commitment;

function cardsFollow(record) {
  const { draws } = redeal(record);
  return draws.join() === record.deal.draws.join() && written(handsFrom(draws, record)) === handsIn(record);
}

// The fault of an altered round is not the next one's, so only a sound one says what the shoe should hold.
const knowsTheShoe = (previous) => round === "1" || passes(() => secretMatches(previous) && cardsFollow(previous));

function payoutsFollow(record) {
  const shown = nets.split(" ").map(Number);
  return paysAsItShould(redeal(record).draws, record) && record.guests.every(({ net }, index) => net === shown[index]);
}

function checksOf(record, previous) {
  const checks = {
    secret: () => secretMatches(record),
    cards: () => cardsFollow(record) && handsIn(record) === cards,
    payouts: () => payoutsFollow(record),
    sound: () => sound === "true",
  };
  if (knowsTheShoe(previous)) checks.shoe = () => shoeAfter(previous, record.rules) === record.deal.shoe;
  const seen = seenBefore(code, round);
  if (seen) checks.seen = () => seen.commitment === record.deal.commitment;
  if (seen?.seed && passes(() => record.guests.some((one) => one.guest === guest))) {
    checks.seed = () => record.deal.seeds.includes(seen.seed);
  }
  return checks;
}

function findings(record, previous) {
  const results = Object.entries(checksOf(record, previous)).map(([name, check]) => [name, passes(check)]);
  return [
    results.every(([, passed]) => passed) ? "fair" : "unfair",
    ...results.map(([name, passed]) => (passed ? name : `not-${name}`)),
    ...(knowsTheShoe(previous) ? [] : ["altered-before"]),
    ...(seenBefore(code, round) ? [] : ["unseen"]),
  ];
}

document.getElementById("check-deal").addEventListener("click", async () => {
  const previous = followsSoundRound === "true" && fetchRecord(round - 1);
  const records = await Promise.all([fetchRecord(round), previous]).catch(() => null);
  const unfetched = sound === "true" ? ["unreachable"] : ["unfair", "not-sound"];
  const found = records ? findings(...records) : unfetched;
  for (const line of panel.querySelectorAll("[data-finding]")) line.hidden = !found.includes(line.dataset.finding);
});
