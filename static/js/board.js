// Puts boards from the server on the page, and never an older one after a newer.
import { showClock } from "./clock.js";
import { connect } from "./connection.js";
import { morph, skipOpeningAnimations } from "./morph.js";

export const game = document.getElementById("game");
const offline = document.getElementById("offline");
const shown = {};
let version = Number(game.dataset.version);

export function show(board) {
  if (board.version < version) return;
  version = board.version;
  for (const [id, html] of Object.entries(board.parts)) {
    if (shown[id] !== html) morph(id, (shown[id] = html).trim());
  }
  showClock(board.seconds);
  game.dispatchEvent(new CustomEvent("board", { detail: board }));
}

export function watch(socketPath, pollPath, listeners = {}) {
  skipOpeningAnimations();
  return connect(socketPath, pollPath, {
    ...listeners,
    onBoard: show,
    onReachable(reachable) {
      const text = reachable ? "" : offline.dataset.text;
      if (offline.textContent !== text) offline.textContent = text;
    },
  });
}
