// The commitment that this browser saw before each deal, and the seed that it sent, for "Check this deal".
import { recall, remember } from "./storage.js";

const ROUNDS_KEPT = 2000;

export function seenBefore(code, round) {
  return recall("ledger")?.[`${code}/${round}`];
}

export function noteCommitment(code, round, commitment) {
  if (!seenBefore(code, round)) write(code, round, { commitment });
}

export function randomHex() {
  const random = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// One seed for a round, so that a retry or a second tab sends the same.
export function seedFor(code, round) {
  const entry = seenBefore(code, round);
  const seed = entry?.seed ?? randomHex();
  write(code, round, { ...entry, seed });
  return seed;
}

export function forgetSeed(code, round) {
  const entry = seenBefore(code, round);
  if (entry?.seed) write(code, round, { commitment: entry.commitment });
}

function write(code, round, entry) {
  const ledger = { ...recall("ledger"), [`${code}/${round}`]: entry };
  remember("ledger", Object.fromEntries(Object.entries(ledger).slice(-ROUNDS_KEPT)));
}
