// Opens a psq or SGF file, and steps through it.

import { announce, quoted, request } from "./api.js";
import { Board } from "./board.js";
import { find, showScreen } from "./dom.js";
import { showPlayers } from "./players.js";
import { describeRules, describeStatus } from "./words.js";
/** @import { Schemas } from "./api.js" */

/**
 * @param {File} file
 * @param {string} preset
 */
export async function openRecord(file, preset) {
  const path = preset ? `/import?rules=${preset}` : "/import";
  announce(path, {}, `--data-binary ${quoted(`@${file.name}`)}`);
  /** @type {Schemas["Imported"]} */
  const record = await request(path, { method: "POST", body: file });
  const { rules, moves } = record;
  const [rows, cols] = [rules.rows ?? 0, rules.cols ?? 0];
  if (rows * cols > 52 * 52)
    throw new Error("This record's board is too large for the page to draw.");

  const board = new Board(rules, () => {});
  const slider = find("#step", HTMLInputElement);
  /** @param {number} ply */
  const mover = (ply) => ((rules.turns === "connect6" ? (ply + 1) >> 1 : ply) % 2) + 1;

  /** @param {number} wanted */
  function show(wanted) {
    slider.valueAsNumber = wanted;
    const count = slider.valueAsNumber;
    const isEnd = count === moves.length;
    const stones = moves
      .slice(0, count)
      .map(([row, col, player], ply) => ({ row, col, player: player ?? mover(ply) }));
    const marks = Array.from({ length: rows }, () => new Array(cols).fill(0));
    for (const { row, col, player } of stones) marks[row][col] = player;
    board.show(
      { board: marks, last_move: stones.at(-1) ?? null, lines: isEnd ? record.lines : [] },
      0,
    );
    const progress = `Move ${count} of ${moves.length}`;
    find("#status", HTMLElement).textContent = isEnd
      ? `${progress}: ${describeStatus(record)}`
      : progress;
    showPlayers({ rules, next: isEnd ? record.next : mover(count) });
  }

  slider.max = String(moves.length);
  slider.oninput = () => show(slider.valueAsNumber);
  find("#back", HTMLButtonElement).onclick = () => show(slider.valueAsNumber - 1);
  find("#forward", HTMLButtonElement).onclick = () => show(slider.valueAsNumber + 1);
  find("#rules", HTMLElement).textContent = describeRules(rules);
  history.pushState(null, "", "#record");
  showScreen("record");
  show(moves.length);
  slider.focus();
}
