// A challenge's page: draws its boards.
import { follow } from "../room/board.js";
import "../room/held_presses.js";
import { morph } from "../room/morph.js";

function draw(_board, changed) {
  for (const [id, html] of changed) morph(id, html);
}

follow(document.getElementById("live"), draw).watch();
