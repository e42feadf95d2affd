// On the projector, each name slides from its old place to its new one, and keeps an arrow for a while.

const SLIDE_MS = 900;
const ARROW_MS = 8000;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const moves = new Map(); // by row, which way it last went and when

const rows = () => document.querySelectorAll("#leaders .rank");

function slide(row, from) {
  const to = row.getBoundingClientRect();
  const start = from ? { transform: `translate(${from.left - to.left}px, ${from.top - to.top}px)` } : { opacity: 0 };
  row.animate([start, { transform: "none", opacity: 1 }], { duration: SLIDE_MS, easing: "ease-in-out" });
}

function dropOldArrows() {
  for (const [id, { at }] of moves) {
    if (performance.now() - at < ARROW_MS) continue;
    moves.delete(id);
    document.getElementById(id)?.classList.remove("rose", "fell");
  }
}

export function movePlaces(html) {
  const before = new Map();
  for (const row of rows()) before.set(row.id, { box: row.getBoundingClientRect(), place: Number(row.dataset.place) });
  document.getElementById("leaders").outerHTML = html;
  for (const row of rows()) {
    const was = before.get(row.id);
    const gain = was ? was.place - Number(row.dataset.place) : 0;
    if (gain) moves.set(row.id, { way: gain > 0 ? "rose" : "fell", at: performance.now() });
    if (moves.has(row.id)) row.classList.add(moves.get(row.id).way);
    if (!isCalm.matches) slide(row, was?.box);
  }
  setTimeout(dropOldArrows, ARROW_MS + 50);
}
