// Acts out each of a table's boards.
import { follow } from "../room/board.js";
import { morph } from "../room/morph.js";
import { perform } from "./animation/animation.js";
import { showClock } from "./clock.js";

const LONGEST_SILENCE_MS = 8000; // more than a quiet table's heartbeat

export const game = document.getElementById("game");
// Whatever happened while the page was not in touch is shown as it ended, not acted out.
let inTouchAt = -Infinity;

const room = follow(game, (board, changed) => {
  const isNews = performance.now() - inTouchAt < LONGEST_SILENCE_MS;
  inTouchAt = performance.now();
  if (changed.length) {
    perform(isNews, () => {
      for (const [id, html] of changed) morph(id, html);
    });
  }
  showClock(board.seconds);
  game.dispatchEvent(new CustomEvent("board", { detail: board }));
});

export const { show } = room;

export function watch(listeners) {
  return room.watch({
    ...listeners,
    onReachable(reachable) {
      if (!reachable) inTouchAt = -Infinity;
    },
  });
}
