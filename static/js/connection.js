// Keeps a page in step with its table: over a WebSocket, and by polling whenever there is none.
// htmx's own socket extension has no heartbeat or polling, and drops the socket in a hidden tab.

const DEAD_AFTER_MS = 3200; // the server speaks at least every two seconds
const POLL_MS = 1000;
const OPENING_MS = 4000;
const LONGEST_RETRY_MS = 30000;

export function request(path, body) {
  const options = { headers: { accept: "application/json" }, signal: AbortSignal.timeout(4000) };
  return fetch(path, body ? { ...options, method: "POST", body } : options);
}

export function connect(socketPath, pollPath, { onBoard, onRefusal, onReachable, onSocket }) {
  let socket = null;
  let live = false;
  let failures = 0;
  let heardAt = 0, openedAt = 0, polledAt = 0, answeredAt = 0;
  let reachable = true;

  function setReachable(now) {
    if (now && !reachable) failures = 0;
    onReachable((reachable = now));
  }

  function open() {
    const parts = {}; // a socket sends only the parts that changed since its last message
    socket = new WebSocket(location.origin.replace("http", "ws") + socketPath);
    socket.binaryType = "arraybuffer";
    openedAt = Date.now();
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(typeof data === "string" ? data : new TextDecoder().decode(data));
      const first = !live;
      [live, failures, heardAt] = [true, 0, Date.now()];
      setReachable(true);
      if (message.error) onRefusal(message);
      else onBoard({ ...message, parts: Object.assign(parts, message.parts) });
      if (first) onSocket?.();
    };
  }

  function drop() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (live) setReachable(false);
    [socket, live] = [null, false];
    failures += 1;
    poll();
  }

  async function poll() {
    const askedAt = (polledAt = Date.now());
    try {
      const response = await request(pollPath);
      if (response.status === 404 && (await response.json()).error) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      onBoard(await response.json());
      answeredAt = Date.now();
      setReachable(true);
    } catch {
      if (!live && answeredAt < askedAt) setReachable(false);
    }
  }

  function check() {
    const now = Date.now();
    if (socket && (live ? now - heardAt > DEAD_AFTER_MS : now - openedAt > OPENING_MS)) drop();
    if (live) return;
    if (now - Math.max(polledAt, failures ? 0 : openedAt) >= POLL_MS) poll();
    if (!socket && now - openedAt >= Math.min(500 * 2 ** failures, LONGEST_RETRY_MS)) open();
  }

  open();
  setInterval(check, 250);
  document.addEventListener("visibilitychange", check);

  return {
    send(text) {
      if (live) socket.send(text);
      return live;
    },
  };
}
