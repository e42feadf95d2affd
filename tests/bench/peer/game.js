// The classic rules for boardgame.io.
//
// The turn is kept in G, with every player active. Phases and turn events would add entries to the log and work to
// each move, so this is the form in which the framework is fastest.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const STARTING_CHIPS = 1000;
const MIN_BET = 5;
const MAX_BET = 500;
const PAYS = { blackjack: 1, win: 1, push: 0, lose: -1, bust: -1 };

function score(cards) {
  const points = cards.filter(Boolean).map(([rank]) => (rank === "A" ? 1 : Number(rank) || 10));
  const lowest = points.reduce((sum, point) => sum + point, 0);
  return lowest <= 11 && points.includes(1) ? lowest + 10 : lowest;
}

function draw(G, random) {
  if (G.shoe.length === 0) {
    const held = new Set([...G.house, ...G.seats.flatMap((seat) => seat.cards)]);
    G.shoe = random.Shuffle(DECK.filter((card) => !held.has(card)));
  }
  return G.shoe.pop();
}

function deal(G, random) {
  G.house = [];
  for (const seat of G.seats) Object.assign(seat, { cards: [], outcome: null });
  for (const cards of [...G.seats.map((seat) => seat.cards), G.house]) {
    cards.push(draw(G, random));
    cards.push(draw(G, random));
  }
  if (score(G.house) === 21) return settle(G);
  for (const seat of G.seats) if (score(seat.cards) === 21) seat.outcome = "blackjack";
  G.turn = -1;
  passTurn(G, random);
}

function passTurn(G, random) {
  G.turn = G.seats.findIndex((seat, index) => index > G.turn && !seat.outcome);
  if (G.turn >= 0) return;
  if (G.seats.some((seat) => !seat.outcome)) while (score(G.house) < 17) G.house.push(draw(G, random));
  settle(G);
}

function settle(G) {
  const house = score(G.house);
  for (const seat of G.seats) {
    const own = score(seat.cards);
    seat.outcome ??= house > 21 || own > house ? "win" : own === house ? "push" : "lose";
    seat.chips += PAYS[seat.outcome] * seat.bet;
    if (PAYS[seat.outcome] > 0) seat.wins += 1;
    seat.bet = null;
  }
  G.turn = null;
  G.roundsPlayed += 1;
}

function bet({ G, playerID, random }, amount) {
  const seat = G.seats[playerID];
  const allowed = Number.isInteger(amount) && amount >= MIN_BET && amount <= Math.min(MAX_BET, seat.chips);
  if (seat.bet !== null || !allowed) return INVALID_MOVE;
  seat.bet = amount;
  if (G.seats.every((other) => other.bet !== null)) deal(G, random);
}

function rebuy({ G, playerID }) {
  const seat = G.seats[playerID];
  if (seat.chips >= MIN_BET) return INVALID_MOVE;
  seat.chips += STARTING_CHIPS;
}

function hit({ G, playerID, random }) {
  if (G.turn !== Number(playerID)) return INVALID_MOVE;
  const seat = G.seats[playerID];
  seat.cards.push(draw(G, random));
  const total = score(seat.cards);
  if (total > 21) seat.outcome = "bust";
  if (total >= 21) passTurn(G, random);
}

function stand({ G, playerID, random }) {
  if (G.turn !== Number(playerID)) return INVALID_MOVE;
  passTurn(G, random);
}

function shown(cards, faceUp) {
  const seen = faceUp ? cards : cards.map((card, index) => (index === 1 ? null : card));
  return { cards: seen, score: score(seen) };
}

function playerView({ G, playerID }) {
  const over = G.turn === null;
  return {
    turn: G.turn,
    roundsPlayed: G.roundsPlayed,
    house: shown(G.house, over),
    seats: G.seats.map(({ chips, wins, bet, outcome, cards }, index) => {
      const hand = shown(cards, over || String(index) === playerID || score(cards) >= 21);
      return { chips, wins, bet, outcome, hand };
    }),
  };
}

const onServer = (move) => ({ move, client: false });

exports.Blackjack = {
  name: "blackjack",
  disableUndo: true,
  setup: ({ ctx, random }) => ({
    shoe: random.Shuffle(DECK),
    house: [],
    seats: ctx.playOrder.map(() => ({ chips: STARTING_CHIPS, wins: 0, bet: null, cards: [], outcome: null })),
    turn: null,
    roundsPlayed: 0,
  }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { bet: onServer(bet), rebuy: onServer(rebuy), hit: onServer(hit), stand: onServer(stand) },
  playerView,
};
