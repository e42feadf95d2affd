// A tournament's page and projector: draws its boards, and counts the break down.
import { follow } from "../room/board.js";
import { morph } from "../room/morph.js";
import { keepScreenOn } from "../shared/wake_lock.js";
import "./follow.js";

const GATHER_MS = 50; // so that a slow device skips to the newest board, and does not fall behind
const OWN_PARTS = ["status", "entry", "host-controls"];

const countdown = document.getElementById("countdown");
const waiting = new Map();
let hasDrawn = false;
let breakEndsAt = null;

function gather(board, changed) {
  wind(board.seconds);
  if (changed.length && !waiting.size) setTimeout(drawParts, GATHER_MS);
  for (const [id, html] of changed) waiting.set(id, html);
}

function drawParts() {
  // A refusal that came with the page was about how things stood then.
  if (hasDrawn && OWN_PARTS.some((id) => waiting.has(id))) document.getElementById("refusal")?.remove();
  for (const [id, html] of waiting) {
    // A line of the standings holds no focus or typing, and morphing a hundred of them is slow.
    if (hasDrawn && id.startsWith("rank-")) document.getElementById(id).outerHTML = html;
    else morph(id, html);
  }
  waiting.clear();
  hasDrawn = true;
}

function wind(seconds) {
  breakEndsAt = seconds === null ? null : performance.now() + seconds * 1000;
  drawCountdown();
}

function drawCountdown() {
  countdown.hidden = breakEndsAt === null;
  if (countdown.hidden) return;
  const seconds = Math.max(Math.ceil((breakEndsAt - performance.now()) / 1000), 0);
  countdown.textContent = seconds.toLocaleString(document.documentElement.lang);
}

if (document.body.matches(".projector")) keepScreenOn();

wind(countdown.hidden ? null : Number(countdown.dataset.seconds));
setInterval(drawCountdown, 250);
follow(document.getElementById("live"), gather).watch();
