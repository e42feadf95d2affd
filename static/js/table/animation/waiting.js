// What is marked `data-waits` would give a round's end away. Until the last card is down, a copy of its former
// self stands in its place. The element itself is always up to date, and only hidden.

let standIns = [];
let undimmed = []; // the seats of guests who have just gone out
let holding = false;

export const isHolding = () => holding;

function waiters() {
  const all = [...document.querySelectorAll("[data-waits]")];
  return new Map(
    all.map((element) => [element.id || `${element.closest("[id]").id} ${element.classList[0]}`, element]),
  );
}

export function copyWaiters() {
  const copies = [...waiters()].map(([key, element]) => [key, element.cloneNode(true)]);
  const resting = [...document.querySelectorAll(".seat.resting")].map((seat) => [
    `${seat.id} resting`,
    seat.cloneNode(),
  ]);
  return new Map([...copies, ...resting]);
}

// Whoever sits down there next must not be shown with the last guest's chips.
function forgetEmptySeats(copies) {
  for (const { id } of document.querySelectorAll(".seats > :not(.seat)")) {
    for (const key of copies.keys()) if (key.startsWith(`${id} `)) copies.delete(key);
  }
}

export function hold(copies) {
  holding = true;
  forgetEmptySeats(copies);
  // Any prompt would tell something, so one line that always holds stands in for it.
  document.getElementById("prompt").dataset.held = "";
  undimmed = [...document.querySelectorAll(".seat.resting")].filter((seat) => !copies.has(`${seat.id} resting`));
  for (const seat of undimmed) seat.classList.remove("resting");
  for (const [key, element] of waiters()) {
    const copy = copies.get(key);
    // The guest's own bet on the next round shows at once.
    if (element.matches(".mine .spot.down") || copy?.isEqualNode(element)) continue;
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
  holding = false;
  for (const seat of undimmed) seat.classList.add("resting");
  undimmed = [];
  for (const standIn of standIns) standIn.remove();
  standIns = [];
  for (const element of document.querySelectorAll("[data-held]")) delete element.dataset.held;
}
