// The checkable deal of docs/fairness.md, worked out again from a record. `crypto.subtle` is missing on plain http.

export const RANKS = "A23456789TJQK";
const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const bytes = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
const copiesOf = (card, cards) => cards.filter((other) => other === card).length;
const isAce = (card) => card?.[0] === "A";
const USUAL_PENETRATION = 75;
const MOST_SPOTS = 3;
const shoeRules = ({ decks, reshuffle, penetration = USUAL_PENETRATION }) => `${decks} ${reshuffle} ${penetration}`;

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

export function shoeAfter(previous, rules) {
  const { decks, reshuffle, penetration = USUAL_PENETRATION } = rules;
  const carriesOn = previous && shoeRules(previous.rules) === shoeRules(rules);
  const left = carriesOn && redeal(previous).shoe;
  const isPastCutCard = left && left.length * 100 < (100 - penetration) * DECK.length * decks;
  const refilled = !left || reshuffle === "every_round" || (reshuffle === "cut_card" && isPastCutCard);
  return DECK.map((card) => (refilled ? decks : copiesOf(card, left))).join("");
}

// Hands out the draws as the moves direct. The house takes what is left.
export function playedOut(draws, { guests, moves, rules }) {
  const pile = [...draws];
  const seats = guests.map((guest) => {
    const length = Math.min(guest.spots ?? 1, MOST_SPOTS);
    const hands = Array.from({ length }, (_, spot) => ({ cards: pile.splice(0, 2), spot }));
    return { guest, dealt: [...(hands[0]?.cards ?? [])], hands, at: 0, insured: false };
  });
  const house = pile.splice(0, rules.hole_card === false ? 1 : 2);
  moves.forEach(({ seat, action }, index) => {
    const own = seats.find((one) => one.guest.seat === seat);
    if (action === "insure" && own) own.insured = true;
    if (!own || action === "insure" || action === "decline") return;
    while (own.hands[own.at] && isNatural(own.hands[own.at])) own.at += 1;
    if (!own.hands[own.at]) return;
    makeMove(own, action, pile);
    // A record without the guest's chips has one spot. There a pair of aces has waited exactly if they move again.
    const movesAgain = moves.slice(index + 1).some((move) => move.seat === seat);
    dealToSplitHands(own, pile, () => movesAgain && maySplitAces(own, seats, rules));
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
  if (action === "split") {
    hand.split = true;
    own.hands.splice(own.at + 1, 0, { cards: [hand.cards.pop()], spot: hand.spot, split: true });
  }
  if (action === "hit" || action === "double") hand.cards.push(pile.shift());
  const playsOn = action === "split" || (action === "hit" && score(hand.cards) < 21);
  if (!playsOn) own.at += 1;
}

function maySplitAces(own, seats, rules) {
  const { bet, chips, side_bets: sideBets } = own.guest;
  const onItsSpot = own.hands.filter(({ spot }) => spot === own.hands[own.at].spot).length;
  const onTheFelt = seats.flatMap(({ hands }) => hands).length;
  const onTheSide = Object.values(sideBets ?? {}).map((side) => side.bet);
  const staked = sum([...stakesOf(own), insuranceOf(own), ...onTheSide]);
  const hasRoom = onItsSpot < rules.split_hands && onTheFelt < Math.floor((340 * rules.decks - 26) / 30);
  return Boolean(rules.resplit_aces) && hasRoom && staked + bet <= (chips ?? Number.POSITIVE_INFINITY);
}

function dealToSplitHands(own, pile, acesMayWait) {
  while (own.hands[own.at]?.cards.length === 1) {
    const { cards } = own.hands[own.at];
    cards.push(pile.shift());
    const stands = isAce(cards[0]) ? !(isAce(cards[1]) && acesMayWait()) : score(cards) === 21;
    if (stands) own.at += 1;
  }
}

const lowestScore = (cards) => sum(cards.map((card) => Math.min(RANKS.indexOf(card?.[0]) + 1, 10)));

export const isSoft = (cards) => lowestScore(cards) <= 11 && cards.some(isAce);

export const score = (cards) => lowestScore(cards) + (isSoft(cards) ? 10 : 0);

export const isBlackjack = (cards) => cards.length === 2 && score(cards) === 21;

export const isNatural = ({ cards, split }) => !split && isBlackjack(cards);

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

export const stakesOf = ({ guest, hands }) => hands.map(({ lastMove }) => guest.bet * (lastMove === "double" ? 2 : 1));

export const insuranceOf = ({ guest, insured }) => (insured ? (guest.bet * (guest.spots ?? 1)) / 2 : 0);
