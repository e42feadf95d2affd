// What a round should have paid, stated apart from the server's rules on purpose. Amounts are in tenths of a chip.
import { insuranceOf, isBlackjack, isNatural, isSoft, playedOut, RANKS, score, stakesOf, sum } from "./deal.js";

const BLACKJACK_PAYS = { "1:1": 10, "6:5": 12, "3:2": 15 };
const PAYS = { win: 10, push: 0, lose: -10, bust: -10, surrender: -5 };
const SIDE_BET_PAYS = {
  suited: 25,
  coloured: 12,
  mixed: 6,
  suited_trips: 100,
  straight_flush: 40,
  trips: 30,
  straight: 10,
  flush: 5,
};

const tenths = (chips) => Math.round(chips * 10);
const allAlike = (things) => new Set(things).size === 1;

export function paysAsItShould(draws, record) {
  const { house, seats } = playedOut(draws, record);
  const outcomes = seats.map(({ hands }) => hands.map((hand) => outcomeOf(hand, house)));
  return (
    record.house.score === score(house) &&
    houseDrewByRule(house, outcomes.flat(), record.rules) &&
    seats.every((seat, index) => isPaid(seat, outcomes[index], house, record.rules))
  );
}

function outcomeOf(hand, house) {
  const { cards, lastMove } = hand;
  if (lastMove === "surrender") return "surrender";
  if (score(cards) > 21) return "bust";
  if (isNatural(hand)) return isBlackjack(house) ? "push" : "blackjack";
  if (isBlackjack(house)) return "lose";
  if (score(house) > 21 || score(cards) > score(house)) return "win";
  return score(cards) === score(house) ? "push" : "lose";
}

function houseDrewByRule(house, outcomes, rules) {
  const anyStanding = outcomes.some((outcome) => ["win", "push", "lose"].includes(outcome));
  const draws = (cards) => score(cards) < 17 || (rules.hit_soft_17 && score(cards) === 17 && isSoft(cards));
  let held = 2;
  while (anyStanding && held <= house.length && draws(house.slice(0, held))) held += 1;
  return held === house.length;
}

function isPaid(seat, outcomes, house, rules) {
  const { guest, dealt, hands } = seat;
  const stakes = stakesOf(seat);
  const pays = (outcome) => (outcome === "blackjack" ? BLACKJACK_PAYS[rules.blackjack_pays] : PAYS[outcome]);
  const insurance = tenths(insuranceOf(seat));
  const sides = Object.entries(guest.side_bets ?? {}).map(([name, written]) => {
    const hit = name === "pair" ? pairLine(dealt) : trioLine([...dealt, house[0]]);
    const net = tenths(written.bet) * (hit ? SIDE_BET_PAYS[hit] : -1);
    return { net, agrees: written.hit === hit && tenths(written.net) === net };
  });
  const net = sum([
    ...stakes.map((stake, index) => stake * pays(outcomes[index])),
    insurance * (isBlackjack(house) ? 2 : -1),
    ...sides.map((side) => side.net),
  ]);
  const handAgrees = (hand, index) =>
    hand.bet === stakes[index] &&
    hand.outcome === outcomes[index] &&
    hand.score === score(hand.cards) &&
    (hand.spot ?? 0) === hands[index].spot;
  return (
    (guest.spots ?? 1) <= (rules.spots ?? 1) &&
    guest.hands.every(handAgrees) &&
    sides.every((side) => side.agrees) &&
    tenths(guest.insurance) === insurance &&
    tenths(guest.net) === net
  );
}

function pairLine(cards) {
  if (!allAlike(cards.map(([rank]) => rank))) return null;
  if (allAlike(cards)) return "suited";
  return allAlike(cards.map(([, suit]) => "DH".includes(suit))) ? "coloured" : "mixed";
}

function trioLine(cards) {
  const ranks = cards.map(([rank]) => rank).sort((one, other) => RANKS.indexOf(one) - RANKS.indexOf(other));
  const oneSuit = allAlike(cards.map(([, suit]) => suit));
  if (allAlike(ranks)) return oneSuit ? "suited_trips" : "trips";
  if (RANKS.includes(ranks.join("")) || ranks.join("") === "AQK") return oneSuit ? "straight_flush" : "straight";
  return oneSuit ? "flush" : null;
}
