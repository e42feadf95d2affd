// node seat.js PORT TABLES GUESTS: fills matches through the lobby, and prints [[match, [credentials…]]…].
const { LobbyClient } = require("boardgame.io/client");

const AT_ONCE = 20;
const [port, tables, guests] = process.argv.slice(2).map(Number);
const lobby = new LobbyClient({ server: `http://127.0.0.1:${port}` });

async function seatTable() {
  const { matchID } = await lobby.createMatch("blackjack", { numPlayers: guests });
  const credentials = [];
  for (let seat = 0; seat < guests; seat++) {
    const joined = await lobby.joinMatch("blackjack", matchID, { playerID: `${seat}`, playerName: `Guest ${seat}` });
    credentials.push(joined.playerCredentials);
  }
  return [matchID, credentials];
}

async function main() {
  const seated = [];
  while (seated.length < tables) {
    const batch = Array.from({ length: Math.min(AT_ONCE, tables - seated.length) }, seatTable);
    seated.push(...(await Promise.all(batch)));
  }
  console.log(JSON.stringify(seated));
}

main();
