// Guests on our three paths.
import { BET, Guest, hitOrStand } from "./guest.mjs";
import { post } from "./posts.mjs";

const SITUATION = /data-situation="(\w+)"/;
const FIRST_HAND = 4; // among a seat's leaves
const SCORE = /class="score"\D*(\d+)/;

const seed = () => Math.random().toString(36).slice(2).padEnd(16, "0");

function readJson(table, text) {
  const message = JSON.parse(text);
  if (message.error) table.fail(`refused: ${text}`);
  return message;
}

export class PageGuest extends Guest {
  parts = {};

  languages = ["en"];

  open() {
    const language = this.languages[this.seat % this.languages.length];
    this.connect(`/t/${this.table.code}/live`, { Cookie: `blackjack_guest=${this.token}`, "Accept-Language": language });
  }

  read(text) {
    const { version, decision, parts } = readJson(this.table, text);
    this.decision = decision;
    Object.assign(this.parts, parts);
    this.table.heard(this, version);
  }

  choice() {
    const situation = this.find("prompt", SITUATION);
    if (situation === "turn") return hitOrStand(Number(this.find(`seat-${this.seat + 1}.${FIRST_HAND}`, SCORE)));
    return situation === "bet" ? "bet" : situation === "broke" ? "rebuy" : null;
  }

  send(action) {
    const stake = action === "bet" ? `&amount=${BET}&seed=${seed()}` : "";
    this.socket.send(`action=${action}${stake}&decision=${this.decision}`);
  }

  find(part, pattern) {
    return pattern.exec(this.parts[part])?.[1] ?? this.table.fail(`no ${pattern} in ${part}: ${this.parts[part]}`);
  }
}

export class GermanGuest extends PageGuest {
  languages = ["de"];
}

export class GuestFromAnywhere extends PageGuest {
  languages = ["en", "de", "ar", "ja", "ru"];
}

export class ApiGuest extends Guest {
  open() {
    this.connect(`/api/v1/tables/${this.table.code}/stream`, { Authorization: `Bearer ${this.token}` });
  }

  read(text) {
    this.view = readJson(this.table, text);
    this.table.heard(this, this.view.version);
  }

  choice() {
    const { actions } = this.view.you;
    if (actions.includes("hit")) return hitOrStand(this.view.seats[this.seat].hands[0].score);
    return actions.includes("bet") ? "bet" : actions.includes("rebuy") ? "rebuy" : null;
  }

  send(action) {
    this.socket.send(this.body(action));
  }

  body(action) {
    const { decision } = this.view.you;
    return JSON.stringify(action === "bet" ? { action, amount: BET, seed: seed(), decision } : { action, decision });
  }
}

export class PostingGuest extends ApiGuest {
  send(action) {
    const { table } = this;
    table.awaited += 1;
    post(this.port, `/api/v1/tables/${table.code}/actions`, this.token, this.body(action), () => table.arrived());
  }
}
