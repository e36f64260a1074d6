// Connect Four against the computer. Once the page has loaded, it needs no network.

import { Game } from "inarow";
import { botMove } from "inarow/worker";

const [PERSON, LEVEL] = [1, 4];
const [board, status, again] = document.querySelectorAll("#board, [role=status], #again");
const cells = Array.from({ length: 6 * 7 }, () => document.createElement("button"));
let [game, thinking] = [new Game("connect-four"), new AbortController()];

/** @param {number} col */
async function play(col) {
  if (game.next !== PERSON || !game.legalMoves().some((point) => point[1] === col)) return;
  game.drop(col);
  draw();
  if (game.over) return;
  const { signal } = thinking;
  try {
    const reply = await botMove(game, LEVEL, { signal });
    if (reply !== "pass") game.play(...reply);
    draw();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function draw() {
  (game.board() ?? []).flat().forEach((player, index) => {
    cells[index].dataset.player = String(player);
    cells[index].ariaLabel = `Column ${(index % 7) + 1}, ${["empty", "red", "yellow"][player]}`;
  });
  if (game.over) status.textContent = ["A draw.", "You won.", "You lost."][game.winner ?? 0];
  else status.textContent = game.next === PERSON ? "Your move." : "Thinking…";
}

cells.forEach((cell, index) => cell.addEventListener("click", () => play(index % 7)));
again.addEventListener("click", () => {
  thinking.abort();
  [game, thinking] = [new Game("connect-four"), new AbortController()];
  draw();
});
board.append(...cells);
draw();
