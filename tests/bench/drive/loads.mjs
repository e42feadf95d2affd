// The ways of offering moves. Each takes tables from the front of the list and puts them back at its end, so that
// from one load to the next no table waits long enough for its clock to run out.
import { setTimeout as sleep } from "node:timers/promises";

const MOVES_IN_A_ROUND = 12;
const ROUNDS_AT_ONCE = 100;

export async function inParallel(count, work) {
  await Promise.all(Array.from({ length: count }, work));
}

// Without this every table would be betting at the same time, and a short run would not see the usual mix of moves.
export async function stagger(tables, { rounds }) {
  const waiting = [...tables];
  await inParallel(ROUNDS_AT_ONCE, async () => {
    while (waiting.length) await waiting.pop().playRounds(rounds);
  });
  await Promise.all(
    tables.map(async (table, index) => {
      for (let move = 0; move < index % MOVES_IN_A_ROUND; move++) await table.move();
    }),
  );
  return {};
}

// Each finished move is followed at once by another, at the table that has waited longest.
export async function flatOut(tables, { seconds, inFlight }) {
  const end = performance.now() + seconds * 1000;
  let moves = 0;
  await inParallel(Math.min(inFlight, tables.length), async () => {
    while (performance.now() < end) {
      const table = tables.shift();
      await table.move();
      moves += 1;
      tables.push(table);
    }
  });
  return { moves };
}

// The schedule never waits for the server, and a move that finds its table busy is timed from when it was due.
export async function steady(tables, { seconds, rate }) {
  const start = performance.now();
  const lastMoves = new Map(tables.map((table) => [table, Promise.resolve()]));
  const latencies = [];
  for (let move = 0; move < seconds * rate; move++) {
    const due = start + (move * 1000) / rate;
    const table = tables.shift();
    tables.push(table);
    while (performance.now() < due) await sleep(Math.ceil(due - performance.now()));
    const done = lastMoves.get(table).then(async () => {
      await table.move();
      latencies.push(performance.now() - due);
    });
    lastMoves.set(table, done);
  }
  await Promise.all(lastMoves.values());
  return { moves: latencies.length, latencies };
}

export async function idle(_tables, { seconds }) {
  await sleep(seconds * 1000);
  return {};
}
