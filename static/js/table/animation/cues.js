// The animations and timers of the scene in progress, so that all of them can be cut short at once.
// Times are milliseconds from now.

const animations = new Set();
const timers = new Set();

export function animate(element, keyframes, options) {
  const animation = element.animate(keyframes, { fill: "backwards", ...options });
  animations.add(animation);
  animation.onfinish = () => {
    animations.delete(animation);
    if (element.parentElement?.id === "stage") element.remove();
  };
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
  timers.clear();
  animations.clear();
  document.getElementById("stage").replaceChildren();
}

export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export function between(from, to) {
  return `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}
