// The checkable deal of docs/fairness.md, worked out again from a record. `crypto.subtle` is missing on plain http.

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const bytes = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

export const commitmentOf = (secret) => sha256(bytes(secret));

// Gives the cards that should have been drawn, and the shoe that they leave.
export function redeal({ deal, rules }) {
  const cardsOf = (copies) => DECK.flatMap((card, index) => Array(Math.max(copies(card, index), 0)).fill(card));
  const draws = [];
  let shoe = cardsOf((_, index) => Number(deal.shoe[index]) || 0);
  while (draws.length < deal.draws.length) {
    if (!shoe.length) shoe = cardsOf((card) => rules.decks - draws.filter((drawn) => drawn === card).length);
    if (!shoe.length) break;
    const digest = sha256.hmac(bytes(deal.secret), `${deal.seeds.join(",")}:${draws.length}`);
    draws.push(...shoe.splice(Number(BigInt(`0x${digest}`) % BigInt(shoe.length)), 1));
  }
  return { draws, shoe };
}

export function shoeAfter(previous, { decks, reshuffle }) {
  const left = previous && redeal(previous).shoe;
  const refilled = !left || reshuffle === "every_round" || (reshuffle === "cut_card" && left.length < 13 * decks);
  return DECK.map((card) => (refilled ? decks : left.filter((other) => other === card).length)).join("");
}

// Hands out the draws as the moves direct, and gives the house's cards followed by each hand's.
export function handsFrom(draws, { guests, moves }) {
  const pile = [...draws];
  const seats = new Map(guests.map(({ seat }) => [seat, { hands: [pile.splice(0, 2)], at: 0 }]));
  const house = pile.splice(0, 2);
  for (const { seat, action } of moves) {
    const own = seats.get(seat);
    if (!own?.hands[own.at] || action === "insure" || action === "decline") continue;
    const hand = own.hands[own.at];
    if (action === "split") own.hands.splice(own.at + 1, 0, [hand.pop()]);
    if (action === "hit" || action === "double") hand.push(pile.shift());
    if (action !== "split" && (action !== "hit" || score(hand) >= 21)) own.at += 1;
    while (own.hands[own.at]?.length === 1) {
      const next = own.hands[own.at];
      next.push(pile.shift());
      if (next[0]?.[0] === "A" || score(next) === 21) own.at += 1;
    }
  }
  return [[...house, ...pile], ...[...seats.values()].flatMap(({ hands }) => hands)];
}

function score(cards) {
  const points = cards.map((card) => Math.min(Math.floor(DECK.indexOf(card) / 4) + 1, 10));
  const lowest = points.reduce((sum, point) => sum + point, 0);
  return lowest <= 11 && points.includes(1) ? lowest + 10 : lowest;
}
