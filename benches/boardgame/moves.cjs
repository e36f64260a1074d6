// Given a server's address, creates games of tic-tac-toe, waits for a line of input, plays them and prints the moves made.

const { once } = require("node:events");

const { io } = require("socket.io-client");

const DRAWN_GAME = [0, 4, 2, 1, 7, 3, 5, 8, 6];
const GAMES = 1500;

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

play(process.argv[2]);
