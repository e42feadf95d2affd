// A tournament's page and projector: puts the parts in place, never older ones after newer, and counts the break down.
import { connect } from "./connection.js";
import { morph } from "./morph.js";
import "./tournament_follow.js";

const GATHER_MS = 50; // so that a slow device skips to the newest board, and does not fall behind

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const countdown = document.getElementById("countdown");
const shown = {};
let version = Number(live.dataset.version);
let waiting = null;
let breakEndsAt = null;

function show(board) {
  if (board.version < version) return;
  version = board.version;
  wind(board.seconds);
  if (waiting === null) setTimeout(drawParts, GATHER_MS);
  waiting = board.parts;
}

function drawParts() {
  const parts = waiting;
  waiting = null;
  for (const [id, html] of Object.entries(parts)) {
    if (shown[id] === html) continue;
    // A line of the standings holds no focus or typing, and morphing a hundred of them is slow.
    if (id in shown && id.startsWith("rank-")) document.getElementById(id).outerHTML = html;
    else morph(id, html);
    shown[id] = html;
  }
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

function showReachable(reachable) {
  const text = reachable ? "" : offline.dataset.text;
  if (offline.textContent !== text) offline.textContent = text;
}

// An old television cannot run htmx, and there refresh.js keeps the page current.
if (window.htmx) {
  document.documentElement.dataset.live = "";
  wind(countdown.hidden ? null : Number(countdown.dataset.seconds));
  setInterval(drawCountdown, 250);
  connect(live.dataset.socket, live.dataset.poll, { onBoard: show, onReachable: showReachable });
}
