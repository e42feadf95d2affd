// Puts boards from the server on the page, and never an older one after a newer.
import { showClock } from "./clock.js";
import { connect } from "./connection.js";
import { perform } from "./drama.js";
import { morph } from "./morph.js";

const LONGEST_SILENCE_MS = 8000; // more than a quiet table's heartbeat

export const game = document.getElementById("game");
const offline = document.getElementById("offline");
const shown = {};
let version = Number(game.dataset.version);
// Whatever happened while the page was not in touch is shown as it ended, not acted out.
let inTouchAt = -Infinity;

export function show(board) {
  if (board.version < version) return;
  version = board.version;
  const changed = Object.entries(board.parts).filter(([id, html]) => shown[id] !== html);
  const isNews = performance.now() - inTouchAt < LONGEST_SILENCE_MS;
  inTouchAt = performance.now();
  if (changed.length) {
    perform(isNews, () => {
      for (const [id, html] of changed) {
        shown[id] = html;
        morph(id, html);
      }
    });
  }
  showClock(board.seconds);
  game.dispatchEvent(new CustomEvent("board", { detail: board }));
}

export function watch(socketPath, pollPath, listeners = {}) {
  return connect(socketPath, pollPath, {
    ...listeners,
    onBoard: show,
    onReachable(reachable) {
      if (!reachable) inTouchAt = -Infinity;
      const text = reachable ? "" : offline.dataset.text;
      if (offline.textContent !== text) offline.textContent = text;
      listeners.onReachable?.(reachable);
    },
  });
}
