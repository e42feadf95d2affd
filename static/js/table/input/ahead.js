// A move picked ahead. It stays in this tab, which sends it when the turn comes, if it is allowed then.
import { game } from "../board.js";
import { decision, send } from "./moves.js";
import { tell, whileSame } from "../notice.js";
import { notePress } from "./double_tap.js";
import { thisTab } from "../../shared/storage.js";

const controls = document.getElementById("controls");
const key = `ahead.${game.dataset.code}`;
let picked = thisTab.recall(key) ?? null; // the move, and the decision that it was picked for

function pick(choice) {
  picked = choice;
  thisTab.remember(key, choice);
}

function showPicked() {
  for (const button of controls.querySelectorAll("[data-ahead]")) {
    button.setAttribute("aria-pressed", button.dataset.ahead === picked?.move);
  }
}

export function toggleAhead(move) {
  pick(picked?.move === move ? null : { move, decision: decision() });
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
  if (picked && (picked.decision !== decision() || !(isTurn || isToCome))) pick(null);
  if (picked && isTurn) {
    const { move } = picked;
    pick(null);
    if (document.getElementById(`do-${move}`)?.disabled === false) {
      notePress(performance.now());
      send(move);
    } else {
      tell(game.dataset.notAllowed, "hint", whileSame(decision));
    }
  }
  showPicked();
});

// A page that comes back from the browser's cache may have been outlived by another one in this tab.
addEventListener("pageshow", () => {
  picked = thisTab.recall(key) ?? null;
});
if (picked?.decision === decision()) showPicked();
