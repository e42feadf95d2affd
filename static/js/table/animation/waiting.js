// What is marked `data-waits` would give a round's end away. Until the last card is down, a copy of its former
// self stands in its place. The element itself is always up to date, and only hidden.

let standIns = [];

function waiters() {
  const all = [...document.querySelectorAll("[data-waits]")];
  return new Map(
    all.map((element) => [element.id || `${element.closest("[id]").id} ${element.classList[0]}`, element]),
  );
}

export function copyWaiters() {
  return new Map([...waiters()].map(([key, element]) => [key, element.cloneNode(true)]));
}

export function hold(copies) {
  for (const [key, element] of waiters()) {
    const copy = copies.get(key);
    // A bet on the next round shows at once.
    if (element.matches(".spot.down") || copy?.isEqualNode(element)) continue;
    element.dataset.held = "";
    if (!copy) continue;
    const standIn = copy.cloneNode(true);
    for (const one of [standIn, ...standIn.querySelectorAll("*")]) {
      for (const attribute of ["id", "data-say", "data-waits"]) one.removeAttribute(attribute);
    }
    element.after(standIn);
    standIns.push(standIn);
  }
}

export function release() {
  for (const standIn of standIns) standIn.remove();
  standIns = [];
  for (const element of document.querySelectorAll("[data-held]")) delete element.dataset.held;
}
