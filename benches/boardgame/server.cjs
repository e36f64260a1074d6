// Tic-tac-toe and Connect Four on boardgame.io, in memory.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

/**
 * A game whose one move, `mark`, takes a cell's number, counted row by row from the top.
 * @param {string} name
 * @param {{ rows: number, cols: number, k: number, gravity: boolean }} rules
 * @returns {import("boardgame.io").Game<{ cells: (string | null)[], isWon: boolean }>}
 */
function inARow(name, { rows, cols, k, gravity }) {
  return {
    name,
    setup: () => ({ cells: Array(rows * cols).fill(null), isWon: false }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: {
      mark({ G, playerID }, cell) {
        if (G.cells[cell] !== null || (gravity && G.cells[cell + cols] === null))
          return INVALID_MOVE;
        G.cells[cell] = playerID;
        /** @type {(down: number, right: number, steps?: number) => number} */
        const run = (down, right, steps = 1) => {
          const col = (cell % cols) + right * steps;
          const isOwn = G.cells[cell + (down * cols + right) * steps] === playerID;
          return col >= 0 && col < cols && isOwn ? run(down, right, steps + 1) : steps - 1;
        };
        const isLine = (down = 0, right = 0) => 1 + run(down, right) + run(-down, -right) >= k;
        G.isWon = isLine(0, 1) || isLine(1, 0) || isLine(1, 1) || isLine(1, -1);
      },
    },
    endIf({ G, ctx }) {
      if (G.isWon) return { winner: ctx.currentPlayer };
      return G.cells.includes(null) ? undefined : { draw: true };
    },
  };
}

const games = [
  inARow("ttt", { rows: 3, cols: 3, k: 3, gravity: false }),
  inARow("c4", { rows: 6, cols: 7, k: 4, gravity: true }),
];

Server({ games, origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) =>
    console.log(`listening on http://127.0.0.1:${appServer.address().port}`),
  );
