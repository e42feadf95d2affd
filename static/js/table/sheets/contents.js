// Fetches the standings and a guest's night while they are in sight, and again when the table shows that they changed.
import { afterAnimation } from "../animation/animation.js";
import { game } from "../board.js";
import { request } from "../../room/connection.js";
import { guard, notePress } from "../input/double_tap.js";
import { thisTab } from "../../shared/storage.js";
import { openSheet } from "./sheets.js";

const RETRY_MS = 2000;
const standings = document.querySelector("#standings [data-source]");
const night = document.querySelector("#guest [data-source]");
const whoseKey = `guest-sheet.${game.dataset.code}`;
const fetchedFor = new Map([[standings, news()]]);
const inSight = new Set();
let whose = thisTab.recall(whoseKey) ?? "";

// Changes when a round or a match ends, and when a guest comes, goes or becomes the host.
function news() {
  const signs = game.querySelectorAll("#tally p, #podium h2, .plate .name, .plate .avatar");
  return [...signs].map((sign) => sign.outerHTML).join();
}

function choose(query) {
  whose = query;
  thisTab.remember(whoseKey, query);
}

async function refresh(holder) {
  const query = holder === night ? whose : "";
  const wanted = news() + query;
  if (!inSight.has(holder) || fetchedFor.get(holder) === wanted) return;
  fetchedFor.set(holder, wanted);
  const answer = await request(holder.dataset.source + query).catch(() => null);
  await afterAnimation();
  if (fetchedFor.get(holder) !== wanted) return;
  if (answer?.html === undefined) {
    fetchedFor.delete(holder);
    if (answer?.error !== "not_found") setTimeout(refresh, RETRY_MS, holder);
    return;
  }
  htmx.swap({ sourceElement: document.body, target: holder, text: answer.html, swap: "innerMorph" });
  guard();
  const guest = holder === night && answer.html.match(/data-guest="([^"]+)"/)?.[1];
  if (!guest) return;
  choose(`?guest=${guest}`);
  fetchedFor.set(night, wanted.replace(query, whose));
}

function refreshAll() {
  refresh(standings);
  refresh(night);
}

function showGuest(query, event) {
  event.preventDefault();
  notePress(event.timeStamp, event);
  choose(query);
  night.textContent = night.dataset.waiting;
  fetchedFor.delete(night);
  openSheet("guest");
  refresh(night);
}

game.addEventListener("click", (event) => {
  const row = event.target.closest("a[data-guest]");
  const seat = event.target.closest(".seat:not(.mine), .mine .plate")?.closest(".seat");
  if (row) showGuest(`?guest=${row.dataset.guest}`, event);
  else if (seat) showGuest(`?seat=${seat.id.replace("seat-", "")}`, event);
});
game.addEventListener("board", () => afterAnimation().then(refreshAll));

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (contentRect.width) inSight.add(target);
    else inSight.delete(target);
  }
  refreshAll();
});
sizes.observe(standings);
sizes.observe(night);
