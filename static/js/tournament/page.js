// A tournament's page and projector: draws its boards.
import { follow } from "../room/board.js";
import "../room/held_presses.js";
import { morph } from "../room/morph.js";
import { showLocalTimes } from "../shared/local_times.js";
import { keepScreenOn } from "../shared/wake_lock.js";
import { showAwards } from "./awards.js";
import "./follow.js";
import { movePlaces } from "./moving_places.js";

const GATHER_MS = 50; // so that a slow device skips to the newest board, and does not fall behind
const OWN_PARTS = ["status", "entry", "host-controls"];

const waiting = new Map();
let hasDrawn = false;

function gather(board, changed) {
  if (changed.length && !waiting.size) setTimeout(drawParts, GATHER_MS);
  for (const [id, html] of changed) waiting.set(id, html);
  setTimeout(showAwards, GATHER_MS, board.version);
}

function drawParts() {
  // A refusal that came with the page was about how things stood then.
  if (hasDrawn && OWN_PARTS.some((id) => waiting.has(id))) document.getElementById("refusal")?.remove();
  for (const [id, html] of waiting) {
    if (id === "leaders") movePlaces(html);
    // A line of the standings holds no focus or typing, and morphing a hundred of them is slow.
    else if (hasDrawn && id.startsWith("rank-")) document.getElementById(id).outerHTML = html;
    else morph(id, html);
  }
  waiting.clear();
  hasDrawn = true;
}

if (document.body.matches(".projector")) keepScreenOn();

document.addEventListener("htmx:after:swap", showLocalTimes);
follow(document.getElementById("live"), gather).watch();
