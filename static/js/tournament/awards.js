// The projector fetches the awards when the tournament ends, and again whenever it changes, as a name may have.
import { request } from "../room/connection.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 30_000; // the coach may have to start, and then judges every round
const SMALLEST_EM = 0.25;
let wanted = 0;

// Nobody scrolls a projector, and a tie names everyone.
function shrinkToFit(words) {
  const sizeOf = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  const text = document.createRange(); // which is measured exactly: a fraction of a pixel brings an ellipsis
  text.selectNodeContents(words);
  const overflows = () =>
    text.getBoundingClientRect().width > words.getBoundingClientRect().width ||
    words.scrollHeight > words.clientHeight + sizeOf(words) / 4;
  for (let em = sizeOf(words) / sizeOf(words.parentElement); em > SMALLEST_EM && overflows(); em *= 0.92) {
    words.style.fontSize = `${em}em`;
  }
}

async function fetchAwards(holder, version) {
  const answer = await request(holder.dataset.source, undefined, PATIENCE_MS).catch(() => null);
  if (version !== wanted) return;
  if (answer?.html === undefined) {
    setTimeout(fetchAwards, RETRY_MS, holder, version);
    return;
  }
  holder.innerHTML = answer.html;
  await document.fonts.ready;
  for (const words of holder.querySelectorAll(".told, .eyebrow, .honoured, .measure")) shrinkToFit(words);
}

export function showAwards(version) {
  const holder = document.querySelector(".scene-finished ~ #awards");
  if (!holder || version === wanted) return;
  wanted = version;
  fetchAwards(holder, version);
}
