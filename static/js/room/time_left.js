// Counts a timed match, a break or the wait for a start down, from the seconds that the server last named.

const DAY = 24 * 60 * 60;
const LOW_SECONDS = 60;
const JITTER_SECONDS = 0.4;

const shown = document.getElementById("time-left");
let named = null;
let timer = null;

// `left` is the seconds and whether they are running, or nothing.
export function showTimeLeft(left) {
  if (!shown || !(left || named)) return;
  const [seconds, runs] = left ?? [];
  if (left && named?.runs === runs && Math.abs(secondsLeft() - seconds) < JITTER_SECONDS) return;
  named = left ? { seconds, runs, at: performance.now() } : null;
  draw();
}

function secondsLeft() {
  return Math.max(named.seconds - (named.runs ? (performance.now() - named.at) / 1000 : 0), 0);
}

function draw() {
  clearTimeout(timer);
  shown.hidden = !named;
  if (!named) return;
  const left = secondsLeft();
  shown.querySelector(".figure").textContent = written(Math.ceil(left));
  shown.classList.toggle("low", named.runs && left <= LOW_SECONDS);
  shown.classList.toggle("stopped", !named.runs);
  if (named.runs && left) timer = setTimeout(draw, (left % 1) * 1000 + 10);
}

function written(seconds) {
  if (seconds >= 2 * DAY) {
    const style = { style: "unit", unit: "day", unitDisplay: "long", numberingSystem: "latn" };
    return Math.floor(seconds / DAY).toLocaleString(document.documentElement.lang, style);
  }
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

if (shown && !shown.hidden) showTimeLeft([Number(shown.dataset.seconds), !shown.matches(".stopped")]);
