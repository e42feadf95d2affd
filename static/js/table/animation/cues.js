// The animations and timers of the scene in progress, so that all of them can be cut short at once.
// Times are milliseconds from now.

const animations = new Set();
const timers = new Set();
const frames = new Set();
let postponed = null; // while the scene's time stands still, what to do when it runs

export function animate(element, keyframes, options) {
  const animation = element.animate(keyframes, { fill: "backwards", ...options });
  animations.add(animation);
  if (postponed) {
    animation.pause();
    postponed.push(() => animation.play());
  }
  animation.onfinish = () => {
    animations.delete(animation);
    if (!animations.size) clearUp();
  };
  return animation;
}

// It keeps a layer of its own until the scene ends. Otherwise the felt is laid out and painted again as each card lands.
export function lift(element) {
  element.dataset.lifted = "";
}

// It takes a long frame, so it waits until nothing moves.
function clearUp() {
  document.getElementById("stage").replaceChildren();
  for (const element of document.querySelectorAll("[data-lifted]")) delete element.dataset.lifted;
}

// It is left out of the page, and costs nothing, until `bringIn`.
export function leaveOut(element) {
  element.dataset.leftOut = "";
}

export function bringIn(elements) {
  for (const element of elements) delete element.dataset.leftOut;
}

// Acts once the browser has drawn so many frames. What they showed is laid out, and measuring it costs nothing.
export function afterFrames(count, action) {
  const frame = requestAnimationFrame(() => {
    frames.delete(frame);
    if (count) afterFrames(count - 1, action);
    else action();
  });
  frames.add(frame);
}

// So that a slow phone misses none of a scene while it is still laying it out.
export function stopTime() {
  postponed ??= [];
}

export function startTime() {
  const starts = postponed ?? [];
  postponed = null;
  for (const start of starts) start();
}

export function at(delay, action) {
  if (postponed) {
    postponed.push(() => at(delay, action));
    return;
  }
  const timer = setTimeout(() => {
    timers.delete(timer);
    action();
  }, delay);
  timers.add(timer);
}

export function cut() {
  postponed = null;
  for (const timer of timers) clearTimeout(timer);
  for (const animation of animations) animation.cancel();
  for (const frame of frames) cancelAnimationFrame(frame);
  timers.clear();
  animations.clear();
  frames.clear();
  bringIn(document.querySelectorAll("[data-left-out]"));
  clearUp();
}

export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export function between(from, to) {
  return `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}

export function onStage(element, stage, { x, y }) {
  element.style.left = `${x - stage.left}px`;
  element.style.top = `${y - stage.top}px`;
  return document.getElementById("stage").appendChild(element);
}
