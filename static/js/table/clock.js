// Counts down from the seconds that the server last named.

const LOW_SECONDS = 5;
const clock = document.getElementById("clock");
let endsAt = clock.hidden ? null : performance.now() + Number(clock.textContent) * 1000;
let longest = 1;

export function showClock(seconds) {
  const next = seconds === null ? null : performance.now() + seconds * 1000;
  if (next !== null && (endsAt === null || next > endsAt + 500)) longest = seconds;
  endsAt = next;
  draw();
}

function draw() {
  clock.hidden = endsAt === null;
  const left = clock.hidden ? Infinity : Math.max(endsAt - performance.now(), 0) / 1000;
  if (left > LOW_SECONDS + 0.5) clock.classList.remove("low");
  if (clock.hidden) return;
  longest = Math.max(longest, left);
  const seconds = String(Math.ceil(left));
  if (clock.textContent !== seconds) clock.textContent = seconds;
  clock.classList.toggle("long", left > 99);
  clock.style.setProperty("--left", left / longest);
  if (left <= LOW_SECONDS && !clock.classList.contains("low")) {
    clock.classList.add("low");
    if (longest > LOW_SECONDS) clock.dispatchEvent(new Event("low"));
  }
}

setInterval(draw, 200);
