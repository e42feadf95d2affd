// node main.mjs PATH PORT…: the load driver. It answers each line of JSON with one, and any fault ends the process.
import { createInterface } from "node:readline";
import { flatOut, idle, inParallel, stagger, steady } from "./loads.mjs";
import { ApiGuest, GermanGuest, GuestFromAnywhere, PageGuest, PostingGuest } from "./ours.mjs";
import { PeerGuest } from "./peer.mjs";
import { Table } from "./table.mjs";

const GUESTS = {
  pages: PageGuest,
  "pages-german": GermanGuest,
  "pages-five-languages": GuestFromAnywhere,
  "pages-postgres": PageGuest,
  "pages-postgres-two-servers": PageGuest,
  api: ApiGuest,
  "api-post": PostingGuest,
  "api-post-postgres": PostingGuest,
  "peer-flatfile": PeerGuest,
  "peer-memory": PeerGuest,
};
const OPENING_AT_ONCE = 10;
const [path, ...ports] = process.argv.slice(2);
const watched = []; // unlike the loads' list, this keeps the tables that have a move in flight

async function open(tables, { seated }) {
  await inParallel(OPENING_AT_ONCE, async () => {
    while (seated.length) {
      const table = new Table(GUESTS[path], ports.map(Number), ...seated.pop());
      tables.push(table);
      watched.push(table);
      await table.open();
    }
  });
  return {};
}

async function close(tables) {
  await Promise.all(tables.splice(0).map((table) => table.close()));
  return {};
}

const commands = { open, close, stagger, flatOut, steady, idle };
const tables = [];
setInterval(() => watched.forEach((table) => table.checkProgress()), 1000);

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...options } = JSON.parse(line);
  for (const table of tables) table.heartbeats = 0;
  const result = await commands[command](tables, options);
  const heartbeats = tables.reduce((sum, table) => sum + table.heartbeats, 0);
  console.log(JSON.stringify({ ...result, heartbeats }));
}
process.exit();
