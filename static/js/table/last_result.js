// The next deal may come before the guest could read how the last round ended. Then the notice tells them.
import { game } from "./board.js";
import { tell } from "./notice.js";

const READING_MS = 1500;
let last = null; // the result on the felt: its round, its sentence, and when it counts as read

const isTheLatest = () => !document.querySelector("#result[data-afterwards]:not([data-held])");

game.addEventListener("board", ({ detail: { round } }) => {
  if (last && last.round !== round) {
    if (round === last.round + 1 && performance.now() < last.readAt) tell(last.sentence, "result", isTheLatest);
    last = null;
  }
  const result = document.querySelector("#result[data-afterwards]");
  if (!result) return;
  last ??= { round, sentence: result.dataset.afterwards, readAt: 0 };
  if (result.matches("[data-held]")) last.readAt = Infinity;
  else last.readAt = Math.min(last.readAt, performance.now() + READING_MS);
});
