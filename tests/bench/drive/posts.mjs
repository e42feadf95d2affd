// JSON posts on kept-alive connections. node:http would make the driver dearer on this path than on the others.
import { connect } from "node:net";

// Well inside the server's keep-alive time, so that no request meets a closing connection.
const REUSE_WITHIN_MS = 2000;
const free = [];

class Connection {
  received = "";

  constructor(port) {
    this.socket = connect({ host: "127.0.0.1", port, noDelay: true }).setEncoding("latin1");
    this.socket.on("data", (text) => this.read(text));
    this.socket.on("close", () => {
      if (this.done) throw new Error("A post's connection was closed before its answer.");
    });
  }

  read(text) {
    const received = (this.received += text);
    const headEnd = received.indexOf("\r\n\r\n");
    if (headEnd < 0 || received.length < headEnd + 4 + Number(/content-length: (\d+)/i.exec(received)[1])) return;
    if (!received.startsWith("HTTP/1.1 200")) throw new Error(`A post was refused: ${received}`);
    const { done } = this;
    Object.assign(this, { received: "", done: null, usedAt: performance.now() });
    free.push(this);
    done();
  }
}

export function post(port, path, token, body, done) {
  while (free.length && performance.now() - free[0].usedAt > REUSE_WITHIN_MS) free.shift().socket.destroy();
  const connection = free.pop() ?? new Connection(port);
  connection.done = done;
  connection.socket.write(
    `POST ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nAuthorization: Bearer ${token}\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
}
