// Acts out each of a table's boards.
import { follow } from "../room/board.js";
import { afterAnimation, perform } from "./animation/animation.js";
import { drawDock, drawLateParts, drawParts } from "./animation/late_parts.js";
import { isHolding } from "./animation/waiting.js";
import { showClock } from "./clock.js";

const LONGEST_SILENCE_MS = 8000; // more than a quiet table's heartbeat

export const game = document.getElementById("game");
// Whatever happened while the page was not in touch is shown as it ended, not acted out.
let inTouchAt = -Infinity;
let newest;
let awaitsTheCards = false;
let finishing = null; // the frame that was asked for, while a large board is being drawn

// "board" is dispatched once more when the last card is down, since the dock and the result change then.
function finishDrawing() {
  cancelAnimationFrame(finishing);
  finishing = null;
  drawLateParts();
  drawDock();
  game.dispatchEvent(new CustomEvent("board", { detail: newest }));
  if (!isHolding() || awaitsTheCards) return;
  awaitsTheCards = true;
  afterAnimation().then(() => {
    awaitsTheCards = false;
    finishDrawing();
  });
}

function inFrames([step, ...rest]) {
  finishing = requestAnimationFrame(() => {
    step?.();
    if (rest.length) inFrames(rest);
  });
}

const room = follow(game, (board, changed) => {
  if (finishing !== null) finishDrawing();
  const isNews = performance.now() - inTouchAt < LONGEST_SILENCE_MS;
  inTouchAt = performance.now();
  newest = board;
  const isLarge = changed.length > 0 && perform(isNews, () => drawParts(changed));
  showClock(board.seconds);
  // The first frame is the felt's alone.
  if (isLarge) inFrames([null, drawLateParts, finishDrawing]);
  else finishDrawing();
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
