// A guest of boardgame.io. It speaks socket.io's frames itself, since the real client would run a game store per guest.
import { BET, Guest, hitOrStand } from "./guest.mjs";

const OPENED = "0";
const PING = "2";
const PONG = "3";
const JOIN = "40/blackjack,";
const EVENT = "42/blackjack,";

export class PeerGuest extends Guest {
  player = String(this.seat);

  open() {
    this.connect("/socket.io/?EIO=4&transport=websocket");
  }

  read(text) {
    if (text.startsWith(EVENT)) this.readEvent(...JSON.parse(text.slice(EVENT.length)));
    else if (text === PING) this.socket.send(PONG);
    else if (text.startsWith(OPENED)) this.socket.send(JOIN);
    else if (text.startsWith(JOIN)) this.emit("sync", this.table.code, this.player, this.token);
    else this.table.fail(`an unknown frame: ${text}`);
  }

  readEvent(name, _match, payload) {
    if (name === "matchData") return;
    const state = name === "sync" ? payload.state : payload;
    // The peer answers an invalid move with the old state again.
    if (state._stateID === this.version) this.table.fail("a move was refused");
    this.view = state.G;
    this.table.heard(this, state._stateID);
  }

  choice() {
    const { bet, chips, hand } = this.view.seats[this.seat];
    if (this.view.turn === this.seat) return hitOrStand(hand.score);
    return bet !== null ? null : chips >= BET ? "bet" : "rebuy";
  }

  send(type) {
    const payload = { type, args: type === "bet" ? [BET] : [], playerID: this.player, credentials: this.token };
    this.emit("update", { type: "MAKE_MOVE", payload }, this.version, this.table.code, this.player);
  }

  emit(...event) {
    this.socket.send(EVENT + JSON.stringify(event));
  }
}
