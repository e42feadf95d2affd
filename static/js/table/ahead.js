// A move picked ahead. It stays in this page, which sends it when the turn comes, if it is allowed then.
import { game } from "./board.js";
import { decision, send } from "./moves.js";
import { tell } from "./notice.js";
import { notePress } from "./double_tap.js";

const controls = document.getElementById("controls");
let picked = null; // the move, and the decision that it was picked for

function showPicked() {
  for (const button of controls.querySelectorAll("[data-ahead]")) {
    button.setAttribute("aria-pressed", button.dataset.ahead === picked?.move);
  }
}

export function toggleAhead(move) {
  picked = picked?.move === move ? null : { move, decision: decision() };
  showPicked();
}

controls.addEventListener("click", (event) => {
  const button = event.target.closest("[data-ahead]");
  if (!button) return;
  notePress(event.timeStamp);
  toggleAhead(button.dataset.ahead);
});

game.addEventListener("board", () => {
  const { situation } = document.getElementById("prompt").dataset;
  const isTurn = situation === "turn";
  const isToCome = situation.endsWith("paused") || controls.querySelector("[data-ahead]");
  if (picked?.decision !== decision() || !(isTurn || isToCome)) picked = null;
  if (picked && isTurn) {
    const { move } = picked;
    picked = null;
    if (document.getElementById(`do-${move}`)?.disabled === false) {
      notePress(performance.now());
      send(move);
    } else {
      tell(game.dataset.notAllowed, "hint");
    }
  }
  showPicked();
});
