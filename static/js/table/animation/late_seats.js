// A round's end changes every seat, which is too much for one frame of a slow phone.
// So another guest's seat that gets nothing but its result is drawn only when it is paid.
import { morph } from "../../room/morph.js";

const PLAY = /id="hands-[^"]+"|class="card [^"]+"|outcome blackjack| awaited/g;
const plays = new Map(); // by id, what of each seat's newest HTML is acted out at once
const late = new Map(); // by id, the HTML that has yet to be drawn

export const lateSeats = () => [...late.keys()];

// One whose play is unchanged is kept for `drawLateSeats`.
export function drawSeat(seat, html) {
  const play = html.match(PLAY)?.join();
  const mayWait = play && play === plays.get(seat.id) && !seat.matches(".mine");
  plays.set(seat.id, play);
  late.set(seat.id, html);
  if (mayWait) seat.dataset.late = "";
  else drawLateSeats([seat.id]);
}

export function drawLateSeats(ids = lateSeats()) {
  for (const id of ids.filter((id) => late.has(id))) {
    morph(id, late.get(id));
    late.delete(id);
  }
}
