// Tic-tac-toe on boardgame.io, in memory. With no argument it serves.
// Given an address, it creates games, waits for a line of input, plays them and prints the moves made.

const { once } = require("node:events");

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { io } = require("socket.io-client");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const DRAWN_GAME = [0, 4, 2, 1, 7, 3, 5, 8, 6];
const GAMES = 1500;

/** @type {import("boardgame.io").Game<{ cells: (string | null)[] }>} */
const game = {
  name: "ttt",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G, ctx }) {
    const isOwn = (/** @type {string} */ cell) => G.cells[Number(cell)] === ctx.currentPlayer;
    if (LINES.some((line) => [...line].every(isOwn))) return { winner: ctx.currentPlayer };
    return G.cells.includes(null) ? undefined : { draw: true };
  },
};

async function serve() {
  const { appServer } = await Server({ games: [game], origins: false }).run({
    port: { host: "127.0.0.1", port: 0 },
  });
  console.log(`listening on http://127.0.0.1:${appServer.address().port}`);
}

/** @param {string} address */
async function play(address) {
  const sockets = [];
  for (let match = 0; match < GAMES; match++) {
    const socket = io(`http://${address}/ttt`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", String(match), "0", undefined, 2);
    await new Promise((resolve) => socket.once("sync", resolve));
    sockets.push({ socket, match: String(match) });
  }
  console.log("ready");
  await once(process.stdin, "data");
  const worker = async () => {
    for (let next; (next = sockets.pop());) {
      for (const [ply, cell] of DRAWN_GAME.entries()) {
        const playerID = String(ply % 2);
        const action = { type: "MAKE_MOVE", payload: { type: "mark", args: [cell], playerID } };
        next.socket.emit("update", action, ply, next.match, playerID);
        const state = await new Promise((resolve) =>
          next.socket.once("update", (_, state) => resolve(state)),
        );
        if (state.G.cells[cell] !== playerID) throw new Error("a move was refused");
      }
    }
  };
  await Promise.all(Array.from({ length: 64 }, worker));
  console.log(GAMES * DRAWN_GAME.length);
  await once(process.stdin, "end");
  process.exit();
}

process.argv[2] ? play(process.argv[2]) : serve();
