// One table's guests, with at most one move in flight. The move is done when every guest has its result.
const PATIENCE_MS = 15_000;

export class Table {
  heartbeats = 0;
  awaited = 0;

  constructor(Guest, ports, code, tokens) {
    Object.assign(this, { ports, code });
    this.guests = tokens.map((token, seat) => new Guest(this, seat, token));
  }

  open() {
    return this.expect(() => this.guests.forEach((guest) => guest.open()));
  }

  close() {
    return Promise.all(this.guests.map((guest) => guest.close()));
  }

  move() {
    for (const guest of this.guests) {
      const action = guest.choice();
      if (!action) continue;
      this.version += 1;
      return this.expect(() => guest.send(action));
    }
    this.fail("nobody has a move");
  }

  // From one wait for bets to another, when no clock runs.
  async playRounds(rounds) {
    const awaitsBet = () => this.guests.map((guest) => guest.choice()).find(Boolean) === "bet";
    for (let bets = 0; bets < rounds * this.guests.length || (bets && !awaitsBet()); await this.move()) {
      if (awaitsBet()) bets += 1;
    }
  }

  heard(guest, version) {
    this.version ??= version;
    if (version === guest.version) {
      this.heartbeats += 1;
    } else if (version === this.version) {
      guest.version = version;
      this.arrived();
    } else {
      this.fail(`version ${version} came in place of ${this.version}; a clock may have run out`);
    }
  }

  expect(start) {
    this.awaited = this.guests.length;
    this.since = performance.now();
    start();
    return new Promise((resolve) => (this.done = resolve));
  }

  arrived() {
    if (--this.awaited === 0) this.done();
  }

  checkProgress() {
    if (this.awaited && performance.now() - this.since > PATIENCE_MS) this.fail(`stuck, ${this.awaited} answers short`);
  }

  fail(reason) {
    throw new Error(`Table ${this.code}: ${reason}`);
  }
}
