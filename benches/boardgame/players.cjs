// What `examples/players.rs` is to inarow. boardgame.io has no matching, so each two who arrive stay together.

const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");

const { io } = require("socket.io-client");

const ADDRESS = `http://${process.argv[2]}`;
const SEATS = ["0", "1"];

/**
 * @param {string} path
 * @param {object} body
 */
async function lobby(path, body) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`${ADDRESS}/games/c4/${path}`, request);
  if (!response.ok) throw new Error(`the lobby answered ${response.status}`);
  return response.json();
}

/**
 * @param {import("socket.io-client").Socket} socket
 * @param {string} name
 * @returns {Promise<any>}
 */
const next = (socket, name) => new Promise((resolve) => socket.once(name, (_, it) => resolve(it)));

/** @param {(string | null)[]} cells */
function anyMove(cells) {
  const open = [...cells.keys()].filter((cell) => cells[cell] === null && cells[cell + 7] !== null);
  return open[Math.floor(Math.random() * open.length)];
}

/** @param {import("socket.io-client").Socket[]} sockets */
async function play(sockets) {
  const { matchID } = await lobby("create", { numPlayers: 2 });
  const credentials = [];
  let state;
  for (const [seat, playerID] of SEATS.entries()) {
    const joined = await lobby(`${matchID}/join`, { playerID, playerName: playerID });
    credentials.push(joined.playerCredentials);
    sockets[seat].emit("sync", matchID, playerID, joined.playerCredentials, 2);
    ({ state } = await next(sockets[seat], "sync"));
  }
  while (!state.ctx.gameover) {
    await sleep(2000 + 2000 * Math.random());
    const playerID = state.ctx.currentPlayer;
    const seat = Number(playerID);
    const args = [anyMove(state.G.cells)];
    const payload = { type: "mark", args, playerID, credentials: credentials[seat] };
    const sentAt = performance.now();
    sockets[seat].emit("update", { type: "MAKE_MOVE", payload }, state._stateID, matchID, playerID);
    state = await next(sockets[1 - seat], "update");
    console.log((performance.now() - sentAt).toFixed(1));
  }
}

async function stay() {
  const sockets = SEATS.map(() =>
    io(`${ADDRESS}/c4`, { transports: ["websocket"], forceNew: true }),
  );
  for (;;) await play(sockets);
}

let unpaired = 0;
createInterface({ input: process.stdin }).on("line", (line) => {
  for (unpaired += Number(line); unpaired >= 2; unpaired -= 2) {
    stay().catch((error) => console.log(`failed: ${error}`));
  }
});
