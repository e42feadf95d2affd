// "Check this deal": compares a record with what this browser works out, and with what it saw before the bets.
import { commitmentOf, handsFrom, redeal, shoeAfter } from "./deal.js";
import { seenBefore } from "../shared/ledger.js";
import { paysAsItShould } from "./payout_check.js";

const panel = document.getElementById("check");
const { rounds, code, round, guest, cards, nets, sound } = panel.dataset;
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

function cardsFollow(record) {
  const { draws } = redeal(record);
  const dealt = written(handsFrom(draws, record));
  const recorded = [record.house, ...record.guests.flatMap(({ hands }) => hands)].map((hand) => hand.cards);
  return draws.join() === record.deal.draws.join() && dealt === written(recorded) && dealt === cards;
}

function payoutsFollow(record) {
  const shown = nets.split(" ").map(Number);
  return paysAsItShould(redeal(record).draws, record) && record.guests.every(({ net }, index) => net === shown[index]);
}

function checksOf(record, previous) {
  const checks = {
    secret: () => commitmentOf(record.deal.secret) === record.deal.commitment,
    cards: () => cardsFollow(record),
    payouts: () => payoutsFollow(record),
    shoe: () => shoeAfter(previous, record.rules) === record.deal.shoe,
    sound: () => sound === "true",
  };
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
    ...(seenBefore(code, round) ? [] : ["unseen"]),
  ];
}

document.getElementById("check-deal").addEventListener("click", async () => {
  const records = await Promise.all([fetchRecord(round), round > 1 && fetchRecord(round - 1)]).catch(() => null);
  const unfetched = sound === "true" ? ["unreachable"] : ["unfair", "not-sound"];
  const found = records ? findings(...records) : unfetched;
  for (const line of panel.querySelectorAll("[data-finding]")) line.hidden = !found.includes(line.dataset.finding);
});
