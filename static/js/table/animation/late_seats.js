// A round's end changes every seat, which is too much for one frame of a slow phone.
// So another guest's seat that gets nothing but its result is drawn only when it is paid.
import { morphAll } from "../../room/morph.js";

const PLAY = /id="hands-[^"]+"|class="card [^"]+"|outcome blackjack| awaited/g;
const plays = new Map(); // by id, what of each seat's newest HTML is acted out at once
const late = new Map(); // by id, the HTML that has yet to be drawn

export const lateSeats = () => [...late.keys()];

// Those whose play is unchanged are kept for `drawLateSeats`.
export function drawSeats(seats) {
  const atOnce = [];
  for (const [id, html] of seats) {
    const seat = document.getElementById(id);
    const play = html.match(PLAY)?.join();
    const mayWait = play && play === plays.get(id) && !seat.matches(".mine");
    plays.set(id, play);
    late.set(id, html);
    if (mayWait) seat.dataset.late = "";
    else atOnce.push(id);
  }
  drawLateSeats(atOnce);
}

export function drawLateSeats(ids = lateSeats()) {
  morphAll([...late].filter(([id]) => ids.includes(id)));
  for (const id of ids) late.delete(id);
}
