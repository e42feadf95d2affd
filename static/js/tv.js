import { game, watch } from "./board.js";

// Where this script or htmx cannot run, refresh.js takes over.
if (window.htmx) {
  watch(game.dataset.socket, game.dataset.poll);
  document.documentElement.dataset.live = "";
}
