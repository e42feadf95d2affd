// Keeps a page that is not live itself, such as a table's history, in touch with its tournament.
import { connect } from "../room/connection.js";
import { showTimeLeft } from "../room/time_left.js";
import "./announcement.js";
import "./follow.js";

const { socket, poll } = document.getElementById("following").dataset;
const shown = {};
let isPosting = false; // then the tournament may be gone by this very press, whose answer says so

function draw(id, html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  document.getElementById(id).replaceChildren(...holder.content.firstChild.childNodes);
  shown[id] = html;
}

addEventListener("submit", (event) => {
  isPosting ||= !event.defaultPrevented;
});

connect(socket, poll, {
  onGone: () => isPosting || location.reload(),
  onBoard(board) {
    showTimeLeft(board.time_left);
    for (const [id, html] of Object.entries(board.parts)) if (shown[id] !== html) draw(id, html);
  },
});
