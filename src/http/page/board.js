// The board: a grid of buttons that arrow keys move through.

import { find, make, piece } from "./dom.js";
import { look, nameOf } from "./words.js";
/** @import { Schemas } from "./api.js" */

/**
 * @typedef {object} Position
 * @property {number[][]} board
 * @property {Schemas["Move"] | null} last_move
 * @property {Schemas["Line"][]} lines
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** @type {number[][]} */
  #marks = [];
  /** The player whose piece is previewed, or 0 when this client cannot move. */
  #mover = 0;
  #rules;
  #cells;
  #grid;
  #overlay = document.createElementNS(SVG, "svg");

  /**
   * @param {Schemas["ResolvedRules"]} rules
   * @param {(row: number, col: number) => void} onPick
   */
  constructor(rules, onPick) {
    const [rows, cols] = [rules.rows ?? 0, rules.cols ?? 0];
    this.#rules = rules;
    this.#cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) =>
        make("button", {
          role: "gridcell",
          tabIndex: row === rows >> 1 && col === cols >> 1 ? 0 : -1,
          onclick: () => onPick(row, col),
          onkeydown: (event) => this.#step(event, row, col),
          onfocus: (event) => this.#keepTabStopAt(event.target),
          onmouseenter: () => this.#preview(row, col),
        }),
      ),
    );
    const lines = this.#cells.map((cells) => make("div", { role: "row" }, ...cells));
    this.#grid = make(
      "div",
      { role: "grid", ariaLabel: "Board", onmouseleave: () => this.#clearPreview() },
      ...lines,
    );
    this.#overlay.setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
    this.#overlay.ariaHidden = "true";

    const frame = find("#board", HTMLElement);
    frame.style.setProperty("--rows", String(rows));
    frame.style.setProperty("--cols", String(cols));
    frame.replaceChildren(this.#grid, this.#overlay);
    document.body.dataset.look = look(rules);
  }

  /**
   * @param {Position} position
   * @param {number} mover
   */
  show({ board, last_move, lines }, mover) {
    [this.#marks, this.#mover] = [board, mover];
    this.#grid.ariaReadOnly = String(!mover);
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, col) => {
        const player = board[row][col];
        const isLast = last_move?.row === row && last_move.col === col;
        const content = player ? nameOf(this.#rules, player) : "empty";
        cell.ariaLabel = `Row ${row}, column ${col}: ${content}${isLast ? ", last move" : ""}`;
        cell.className = isLast ? "last" : "";
        cell.replaceChildren(...(player ? [piece(player)] : []));
      }),
    );
    this.#overlay.replaceChildren(
      ...lines.map(({ from: [y1, x1], to: [y2, x2] }) => {
        const line = document.createElementNS(SVG, "line");
        Object.entries({ x1, y1, x2, y2 }).forEach(([name, value]) =>
          line.setAttribute(name, String(value)),
        );
        return line;
      }),
    );
  }

  focus() {
    this.#cells
      .flat()
      .find((cell) => cell.tabIndex === 0)
      ?.focus({ preventScroll: true });
  }

  /**
   * Marks empty points, until the next position is shown.
   * @param {"forbidden" | "hint"} kind
   * @param {number[][]} points
   */
  mark(kind, points) {
    for (const [row, col] of points) {
      this.#cells[row][col].classList.add(kind);
      this.#cells[row][col].ariaLabel = `Row ${row}, column ${col}: ${kind}`;
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} row
   * @param {number} col
   */
  #step(event, row, col) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#cells[row + step[0]]?.[col + step[1]]?.focus();
  }

  /** @param {EventTarget | null} focused */
  #keepTabStopAt(focused) {
    for (const cell of this.#cells.flat()) cell.tabIndex = cell === focused ? 0 : -1;
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #preview(row, col) {
    this.#clearPreview();
    const landing = this.#rules.gravity ? this.#marks.findLastIndex((marks) => !marks[col]) : row;
    if (!this.#mover || this.#marks[landing]?.[col] !== 0) return;
    const preview = piece(this.#mover);
    preview.classList.add("preview");
    this.#cells[landing][col].append(preview);
  }

  #clearPreview() {
    this.#grid.querySelector(".preview")?.remove();
  }
}
