// The projector fetches the awards when the tournament ends, and again whenever it changes, as a name may have.
import { request } from "../room/connection.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 30_000; // the coach may have to start, and then judges every round
let wanted = 0;

async function fetchAwards(holder, version) {
  const answer = await request(holder.dataset.source, undefined, PATIENCE_MS).catch(() => null);
  if (version !== wanted) return;
  if (answer?.html === undefined) setTimeout(fetchAwards, RETRY_MS, holder, version);
  else holder.innerHTML = answer.html;
}

export function showAwards(version) {
  const holder = document.querySelector(".scene-finished ~ #awards");
  if (!holder || version === wanted) return;
  wanted = version;
  fetchAwards(holder, version);
}
