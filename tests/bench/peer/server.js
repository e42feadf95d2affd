// node server.js PORT [FOLDER]: with a folder it stores in FlatFile, and without one in memory.
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const { Blackjack } = require("./game.js");

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [Blackjack], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) });

// `port` goes to Node's listen() as it is, which is the only way to name a host.
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
