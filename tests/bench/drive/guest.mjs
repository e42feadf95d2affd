// What every side's guest shares: a socket, and the way to play.
import { createRequire } from "node:module";

const WebSocket = createRequire(new URL("../peer/", import.meta.url))("ws");

export const BET = 5;
export const hitOrStand = (score) => (score < 17 ? "hit" : "stand");

// A subclass has read(text), which passes each state's version to table.heard; choice(), which gives the action
// that this guest owes, if any; and send(action).
export class Guest {
  version = -1;

  constructor(table, seat, token) {
    Object.assign(this, { table, seat, token, port: table.ports[seat % table.ports.length] });
  }

  connect(path, headers) {
    const options = { headers, perMessageDeflate: false, skipUTF8Validation: true };
    this.socket = new WebSocket(`ws://127.0.0.1:${this.port}${path}`, options);
    this.socket.on("message", (data) => this.read(data.toString()));
    this.socket.on("error", (error) => this.table.fail(`a socket failed: ${error.message}`));
    this.socket.on("close", (code) => this.closing || this.table.fail(`a socket was closed with ${code}`));
  }

  close() {
    this.closing = true;
    return new Promise((resolve) => this.socket.once("close", resolve).close());
  }
}
