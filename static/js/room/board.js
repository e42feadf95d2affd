// Puts a room's boards on its page, and never an older one after a newer.
import { connect } from "./connection.js";
import { showTimeLeft } from "./time_left.js";
import { followName } from "./title.js";

const offline = document.getElementById("offline");

// A part such as `seat-1` may be a frame, with `{0}` where its leaf `seat-1.0` goes.
function assembled(parts) {
  const whole = (id) => parts[id].replace(/\{(\d+)\}/g, (_, leaf) => parts[`${id}.${leaf}`]);
  const ids = Object.keys(parts).filter((id) => !id.includes("."));
  return Object.fromEntries(ids.sort().map((id) => [id, `${id}.0` in parts ? whole(id) : parts[id]]));
}

// `root` names the page's version, socket and polling address. `draw` gets each board, with the parts that differ.
export function follow(root, draw) {
  const shown = {};
  let version = Number(root.dataset.version);

  function show(sent) {
    if (sent.version < version) return;
    version = sent.version;
    const board = { ...sent, parts: assembled(sent.parts) };
    const changed = Object.entries(board.parts).filter(([id, html]) => shown[id] !== html);
    Object.assign(shown, board.parts);
    showTimeLeft(board.time_left);
    followName();
    draw(board, changed);
  }

  function watch(listeners = {}) {
    document.documentElement.dataset.live = ""; // or refresh.js would keep a big screen current
    return connect(root.dataset.socket, root.dataset.poll, {
      ...listeners,
      onBoard: show,
      onReachable(reachable) {
        const text = reachable ? "" : offline.dataset.text;
        if (offline.textContent !== text) offline.textContent = text;
        listeners.onReachable?.(reachable);
      },
    });
  }

  return { show, watch };
}
