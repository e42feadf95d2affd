// "Check this deal": compares a record with what this browser works out, and with what it saw before the bets.
import { commitmentOf, handsFrom, redeal, shoeAfter } from "./deal.js";
import { seenBefore } from "./ledger.js";

const panel = document.getElementById("check");
const { api, code, round, guest, cards } = panel.dataset;
const written = (hands) => hands.map((hand) => hand.join(" ")).join("|");

async function fetchRecord(number) {
  const response = await fetch(api + number);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function findings(record, previous) {
  const { deal } = record;
  const { draws } = redeal(record);
  const dealt = written(handsFrom(draws, record));
  const recorded = written([record.house, ...record.guests.flatMap(({ hands }) => hands)].map((hand) => hand.cards));
  const checks = {
    secret: commitmentOf(deal.secret) === deal.commitment,
    cards: draws.join() === deal.draws.join() && dealt === recorded && dealt === cards,
    shoe: shoeAfter(previous, record.rules) === deal.shoe,
  };
  const seen = seenBefore(code, round);
  if (seen) checks.seen = seen.commitment === deal.commitment;
  if (seen?.seed && record.guests.some((one) => one.guest === guest)) checks.seed = deal.seeds.includes(seen.seed);
  return [
    Object.values(checks).every(Boolean) ? "fair" : "unfair",
    ...Object.entries(checks).map(([name, passed]) => (passed ? name : `not-${name}`)),
    ...(seen ? [] : ["unseen"]),
  ];
}

document.getElementById("check-deal").addEventListener("click", async () => {
  const records = await Promise.all([fetchRecord(round), round > 1 && fetchRecord(round - 1)]).catch(() => null);
  const found = records ? findings(...records) : ["unreachable"];
  for (const line of panel.querySelectorAll("[data-finding]")) line.hidden = !found.includes(line.dataset.finding);
});
