// The animations and timers of the scene in progress, so that all of them can be cut short at once.
// Times are milliseconds from now.

const animations = new Set();
const timers = new Set();
const frames = new Set();

export function animate(element, keyframes, options) {
  return keep(element.animate(keyframes, { fill: "backwards", ...options }));
}

// `startTime` is another animation's, to keep in step with, or null for now.
export function playEffect(effect, startTime) {
  const animation = keep(new Animation(effect));
  if (startTime === null) animation.play();
  else animation.startTime = startTime;
}

function keep(animation) {
  animations.add(animation);
  animation.onfinish = () => {
    animations.delete(animation);
    const { target } = animation.effect;
    if (target.parentElement?.id === "stage") target.remove();
    if (!animations.size) lowerAll();
  };
  return animation;
}

// It keeps a layer of its own until the scene ends. Otherwise the felt is laid out and painted again as each card lands.
export function lift(element) {
  element.dataset.lifted = "";
}

function lowerAll() {
  for (const element of document.querySelectorAll("[data-lifted]")) delete element.dataset.lifted;
}

// By then the browser has laid the new board out in a frame of its own, and measuring costs nothing.
export function onceDrawn(action) {
  inNextFrame(() => inNextFrame(action));
}

function inNextFrame(action) {
  const frame = requestAnimationFrame(() => {
    frames.delete(frame);
    action();
  });
  frames.add(frame);
}

export function at(delay, action) {
  const timer = setTimeout(() => {
    timers.delete(timer);
    action();
  }, delay);
  timers.add(timer);
}

export function cut() {
  for (const timer of timers) clearTimeout(timer);
  for (const animation of animations) animation.cancel();
  for (const frame of frames) cancelAnimationFrame(frame);
  timers.clear();
  animations.clear();
  frames.clear();
  lowerAll();
  document.getElementById("stage").replaceChildren();
}

export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export function between(from, to) {
  return `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}
