// Keeps a page in step with its table or tournament: over a WebSocket, and by polling whenever there is none.
// htmx's own socket extension has no heartbeat or polling, and drops the socket in a hidden tab.
// Every time here is from performance.now(), since a device's clock can be set back.

const SLACK_MS = 1200; // how late the server's next word may be
const USUAL_BEAT_SECONDS = 2;
const POLL_MS = 1000;
const OPENING_MS = 4000;
const REQUEST_MS = 4000;
const LONGEST_RETRY_MS = 30000;
const GUEST_ERASED = 4401;
const RELOAD_AFTER_MS = 5000; // the page's least age, so that servers of two builds cannot keep it reloading

// So that the page keeps its language, whatever another tab chooses, and its guest is not here by a hidden tab.
function fromThisPage(path) {
  const address = new URL(path, location.href);
  address.searchParams.set("lang", document.documentElement.lang);
  if (document.hidden) address.searchParams.set("hidden", "");
  return address.href;
}

// Gives the answer's JSON, which has `error` if it is a refusal.
export async function request(path, body, patience = REQUEST_MS) {
  const abort = new AbortController(); // iOS 15 has no AbortSignal.timeout
  const timer = setTimeout(() => abort.abort(), patience);
  const method = body ? "POST" : "GET";
  try {
    const response = await fetch(fromThisPage(path), {
      method,
      body,
      headers: { accept: "application/json" },
      signal: abort.signal,
    });
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

let reloading = false;

// After an upgrade the server's HTML may not suit this page's scripts and styles. Then it reloads, and shows none of it.
export function isFromAnotherBuild({ build }) {
  const own = document.documentElement.dataset.build;
  if (!build || build === own) return false;
  if (!reloading) setTimeout(() => location.reload(), RELOAD_AFTER_MS - performance.now());
  reloading = true;
  return true;
}

export function connect(socketPath, pollPath, listeners) {
  const { onBoard, onRefusal, onReachable, onSocket, onGone = () => location.reload() } = listeners;
  let socket = null;
  let live = false;
  let reachable = true;
  let gone = false;
  let failures = 0;
  let dueAt = 0; // when the socket counts as dead, unless it speaks
  let openedAt = 0;
  let polledAt = -Infinity;
  let answeredAt = -Infinity;

  function setReachable(now) {
    if (now && !reachable) failures = 0;
    reachable = now;
    onReachable?.(now);
  }

  function open() {
    const parts = {}; // a socket sends only the parts that changed since its last message
    socket = new WebSocket(fromThisPage(socketPath).replace("http", "ws"));
    socket.binaryType = "arraybuffer";
    openedAt = performance.now();
    dueAt = openedAt + OPENING_MS;
    socket.onclose = ({ code }) => (code === GUEST_ERASED ? location.reload() : drop());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data));
      if (message.error) onRefusal?.(message);
      else hear({ ...message, parts: Object.assign(parts, message.parts) });
    };
  }

  function hear(board) {
    const first = !live;
    live = true;
    failures = 0;
    dueAt = performance.now() + (board.beat ?? USUAL_BEAT_SECONDS) * 1000 + SLACK_MS;
    setReachable(true);
    if (isFromAnotherBuild(board)) return;
    onBoard(board);
    if (first && (document.hidden || socket.url.includes("hidden="))) socket.send(document.visibilityState);
    if (first) onSocket?.();
  }

  function drop() {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    if (live) setReachable(false);
    socket = null;
    live = false;
    failures += 1;
    poll();
  }

  async function poll() {
    const askedAt = performance.now();
    polledAt = askedAt;
    const answer = await request(pollPath).catch(() => null);
    if (answer?.error === "not_found") {
      end();
    } else if (answer?.error === "forbidden") {
      gone = true; // an attempt that went to another phone, which the new page explains
      location.reload();
    } else if (answer?.parts) {
      answeredAt = performance.now();
      setReachable(true);
      if (!isFromAnotherBuild(answer)) onBoard(answer);
    } else if (!live && !gone && answeredAt < askedAt) {
      setReachable(false);
    }
  }

  function end() {
    if (gone) return;
    gone = true;
    setReachable(true);
    onGone();
  }

  function check() {
    const now = performance.now();
    if (gone) return;
    if (socket && now > dueAt && !(live && document.hidden)) drop();
    if (live) return;
    if (now - Math.max(polledAt, failures ? -Infinity : openedAt) >= POLL_MS) poll();
    if (!socket && now - openedAt >= Math.min(500 * 2 ** failures, LONGEST_RETRY_MS)) open();
  }

  // The server answers "visible" at once, so a socket that died while the device slept shows itself in a moment.
  function probe() {
    if (document.hidden) return;
    if (live) {
      socket.send("visible");
      dueAt = performance.now() + SLACK_MS;
    } else {
      failures = Math.min(failures, 1);
      check();
    }
  }

  open();
  setInterval(check, 250);
  addEventListener("online", probe);
  addEventListener("pageshow", ({ persisted }) => persisted && probe());
  document.addEventListener("visibilitychange", () => {
    if (live && document.hidden) socket.send("hidden");
    probe();
  });

  return {
    probe,
    send(text) {
      if (live) socket.send(text);
      return live;
    },
  };
}
