// Keeps the screen on while the page is in view. Browsers offer that only over https and on localhost.

export function keepScreenOn() {
  if (!navigator.wakeLock) return;
  let lock = null;
  let isAsking = false;

  async function ask() {
    if (document.hidden || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null); // refused on a low battery
    isAsking = false;
  }

  // A hidden page loses its lock, and Safari grants one only after a press.
  for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, ask, true);
  ask();
}
