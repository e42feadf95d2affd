// Counts down from the seconds that the server last named.

const LOW_SECONDS = 5;
const STEPS_IN_A_TURN = 200;
const clock = document.getElementById("clock");
let endsAt = clock.hidden ? null : performance.now() + Number(clock.textContent) * 1000;
let longest = 1;
let timer;

export function showClock(seconds) {
  if (seconds === null && endsAt === null) return;
  const next = seconds === null ? null : performance.now() + seconds * 1000;
  if (next !== null && (endsAt === null || next > endsAt + 500)) longest = seconds;
  endsAt = next;
  draw();
}

// It changes the page only when something shows, since each change costs a phone a frame.
function draw() {
  clearTimeout(timer);
  clock.toggleAttribute("hidden", endsAt === null);
  const left = clock.hidden ? Infinity : Math.max(endsAt - performance.now(), 0) / 1000;
  if (left > LOW_SECONDS + 0.5) clock.classList.toggle("low", false);
  if (clock.hidden) return;
  longest = Math.max(longest, left);
  const seconds = String(Math.ceil(left));
  if (clock.textContent !== seconds) clock.textContent = seconds;
  clock.classList.toggle("long", left > 99);
  clock.style.setProperty("--left", Math.ceil((left / longest) * STEPS_IN_A_TURN) / STEPS_IN_A_TURN);
  if (left <= LOW_SECONDS && !clock.classList.contains("low")) {
    clock.classList.add("low");
    if (longest > LOW_SECONDS) clock.dispatchEvent(new Event("low"));
  }
  timer = setTimeout(draw, 200);
}

if (endsAt !== null) timer = setTimeout(draw, 200);
