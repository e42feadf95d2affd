// The checkable deal of docs/fairness.md, worked out again from a record. `crypto.subtle` is missing on plain http.

export const RANKS = "A23456789TJQK";
const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const bytes = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
const copiesOf = (card, cards) => cards.filter((other) => other === card).length;
const isAce = (card) => card?.[0] === "A";

export const commitmentOf = (secret) => sha256(bytes(secret));

// Gives the cards that should have been drawn, and the shoe that they leave.
export function redeal({ deal, rules }) {
  const cardsOf = (copies) => DECK.flatMap((card, index) => Array(Math.max(copies(card, index), 0)).fill(card));
  const draws = [];
  let shoe = cardsOf((_, index) => Number(deal.shoe[index]) || 0);
  while (draws.length < deal.draws.length) {
    if (!shoe.length) shoe = cardsOf((card) => rules.decks - copiesOf(card, draws));
    if (!shoe.length) break;
    const digest = sha256.hmac(bytes(deal.secret), `${deal.seeds.join(",")}:${draws.length}`);
    draws.push(...shoe.splice(Number(BigInt(`0x${digest}`) % BigInt(shoe.length)), 1));
  }
  return { draws, shoe };
}

export function shoeAfter(previous, { decks, reshuffle }) {
  const carriesOn = previous && previous.rules.decks === decks && previous.rules.reshuffle === reshuffle;
  const left = carriesOn && redeal(previous).shoe;
  const refilled = !left || reshuffle === "every_round" || (reshuffle === "cut_card" && left.length < 13 * decks);
  return DECK.map((card) => (refilled ? decks : copiesOf(card, left))).join("");
}

// Hands out the draws as the moves direct. The house takes what is left.
export function playedOut(draws, { guests, moves, rules }) {
  const pile = [...draws];
  const seats = guests.map(({ seat }) => {
    const dealt = pile.splice(0, 2);
    return { seat, dealt, hands: [{ cards: [...dealt] }], at: 0, insured: false };
  });
  const house = pile.splice(0, rules.hole_card === false ? 1 : 2);
  moves.forEach(({ seat, action }, index) => {
    const own = seats.find((one) => one.seat === seat);
    if (action === "insure" && own) own.insured = true;
    if (!own?.hands[own.at] || action === "insure" || action === "decline") return;
    makeMove(own, action, pile);
    // Once a pair of aces may not be split again no later pair may, so it waits exactly if its guest moves again.
    const movesAgain = moves.slice(index + 1).some((move) => move.seat === seat);
    dealToSplitHands(own, pile, Boolean(rules.resplit_aces) && movesAgain);
  });
  return { house: [...house, ...pile], seats };
}

// The house's cards, followed by each hand's.
export function handsFrom(draws, record) {
  const { house, seats } = playedOut(draws, record);
  return [house, ...seats.flatMap(({ hands }) => hands.map(({ cards }) => cards))];
}

function makeMove(own, action, pile) {
  const hand = own.hands[own.at];
  hand.lastMove = action;
  if (action === "split") own.hands.splice(own.at + 1, 0, { cards: [hand.cards.pop()] });
  if (action === "hit" || action === "double") hand.cards.push(pile.shift());
  const playsOn = action === "split" || (action === "hit" && score(hand.cards) < 21);
  if (!playsOn) own.at += 1;
}

function dealToSplitHands(own, pile, acesMayWait) {
  while (own.hands[own.at]?.cards.length === 1) {
    const { cards } = own.hands[own.at];
    cards.push(pile.shift());
    const stands = isAce(cards[0]) ? !(acesMayWait && isAce(cards[1])) : score(cards) === 21;
    if (stands) own.at += 1;
  }
}

const lowestScore = (cards) => cards.reduce((sum, card) => sum + Math.min(RANKS.indexOf(card?.[0]) + 1, 10), 0);

export const isSoft = (cards) => lowestScore(cards) <= 11 && cards.some(isAce);

export const score = (cards) => lowestScore(cards) + (isSoft(cards) ? 10 : 0);
