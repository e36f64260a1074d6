// The board: a grid of buttons that arrow keys move through.

import { find, make, makeSvg } from "./dom.js";
import { ignoreTapsUnderWay, isNewGesture } from "./gestures.js";
import { isAmong, look } from "./rules.js";
import { colourOf, columnName, pointName } from "./words/names.js";
/** @import { Line, Rules, Stone } from "./client.js" */

/** @typedef {"forbidden" | "hint" | "aim" | "sending" | "zone" | "offered" | "disputed"} Mark */
/** @typedef {{ point: number[], text: string, player?: number }} Note With a `player`, it is a faint piece. */

/**
 * @typedef {object} Picture
 * @property {number[][]} board
 * @property {Stone | null} last_move
 * @property {Line[]} lines
 * @property {number} [mover] The colour that a tap would play, if any.
 * @property {Partial<Record<Mark, number[][]>>} [marks]
 * @property {Note[]} [notes] On empty cells. Of two on one cell, the first is shown.
 */

/** The smallest cell, in pixels, that a finger can tap accurately. */
const FINGER = 36;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Rules} rules
 * @param {number} player
 */
export function piece(rules, player) {
  const element = make("span", { className: "piece" });
  // Among many players, a number tells the pieces apart.
  element.dataset[rules.players > 2 ? "number" : "player"] = String(player);
  element.style.setProperty("--player", String(player));
  return element;
}

export class Board {
  #rules;
  #cells;
  #grid;
  #lines;
  /** @type {Picture | null} */
  #picture = null;
  #isTouched = false;

  /**
   * @param {Rules} rules
   * @param {(point: number[], isRough: boolean) => void} onPick `isRough` means a touch on a small cell.
   */
  constructor(rules, onPick) {
    const [rows, cols] = [rules.rows ?? 0, rules.cols ?? 0];
    this.#rules = rules;
    this.#cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => {
        const cell = make("button", {
          role: "gridcell",
          tabIndex: row === rows >> 1 && col === cols >> 1 ? 0 : -1,
          onpointerdown: (event) => (this.#isTouched = event.pointerType !== "mouse"),
          onclick: ({ detail: taps }) => {
            const isRough = taps > 0 && this.#isTouched && cell.offsetWidth < FINGER;
            if (isNewGesture(String(rules.gravity ? col : [row, col])))
              onPick(this.#landing(row, col), isRough);
          },
          onkeydown: (event) => this.#step(event, row, col),
          onfocus: () =>
            this.#cells.flat().forEach((other) => (other.tabIndex = other === cell ? 0 : -1)),
          onpointerenter: (event) =>
            event.pointerType === "mouse" && this.#preview(this.#landing(row, col)),
        });
        if (col === 0) cell.dataset.row = String(rows - row);
        if (row === rows - 1) cell.dataset.col = rules.gravity ? String(col + 1) : columnName(col);
        return cell;
      }),
    );
    const lines = this.#cells.map((cells) => make("div", { role: "row" }, ...cells));
    this.#grid = make(
      "div",
      { role: "grid", ariaLabel: "Board", onpointerleave: () => this.#preview() },
      ...lines,
    );
    this.#lines = makeSvg("svg", { viewBox: `-0.5 -0.5 ${cols} ${rows}`, "aria-hidden": "true" });

    const frame = find("#board", HTMLElement);
    frame.style.setProperty("--rows", String(rows));
    frame.style.setProperty("--cols", String(cols));
    frame.replaceChildren(this.#grid, this.#lines);
    document.body.dataset.look = look(rules);
    ignoreTapsUnderWay();
  }

  /** @param {Picture} picture */
  show(picture) {
    const {
      board,
      last_move,
      lines,
      mover = 0,
      marks = {},
      notes = [],
    } = (this.#picture = picture);
    const marked = Object.entries({
      last: last_move ? [[last_move.row, last_move.col]] : [],
      ...marks,
    });
    const [aimRow, aimCol] = marks.aim?.[0] ?? [];
    this.#grid.ariaReadOnly = String(!mover);
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, col) => {
        const kinds = marked
          .filter(([, points]) => isAmong(points, [row, col]))
          .map(([kind]) => kind);
        const player = board[row][col];
        const note = notes.find(({ point }) => isAmong([point], [row, col]));
        const content = player ? colourOf(this.#rules, player) : "empty";
        const label = [pointName(this.#rules, [row, col]), content, ...kinds, note?.text ?? []]
          .flat()
          .join(", ");
        const isSighted = row === aimRow || col === aimCol;
        cell.className = [...kinds, isSighted ? "sighted" : "", note ? "noted" : ""].join(" ");
        const coming = kinds.includes("offered") ? 1 : kinds.includes("aim") ? mover : note?.player;
        const shown = player || coming || 0;
        if (cell.ariaLabel === label && cell.dataset.shown === String(shown)) return;
        cell.ariaLabel = label;
        cell.dataset.shown = String(shown);
        const hasSign = note || kinds.includes("hint") || kinds.includes("forbidden");
        cell.replaceChildren(
          ...(shown ? [piece(this.#rules, shown)] : []),
          ...(hasSign ? [make("span", { className: "sign" }, note?.text ?? "")] : []),
        );
      }),
    );
    if (!mover) this.#preview();
    this.#lines.replaceChildren(
      ...lines.map(({ from: [y1, x1], to: [y2, x2] }) => makeSvg("line", { x1, y1, x2, y2 })),
    );
  }

  focus() {
    this.#cells
      .flat()
      .find((cell) => cell.tabIndex === 0)
      ?.focus({ preventScroll: true });
  }

  /**
   * Where a stone aimed at a cell comes to rest. In a full column, that is its top.
   * @param {number} row
   * @param {number} col
   */
  #landing(row, col) {
    const lowest = this.#picture?.board.findLastIndex((cells) => !cells[col]) ?? 0;
    return [this.#rules.gravity ? Math.max(0, lowest) : row, col];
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

  /** @param {number[]} [point] The cell under the mouse. */
  #preview([row, col] = []) {
    this.#grid.querySelector(".preview")?.remove();
    if (!this.#picture?.mover || this.#picture.board[row]?.[col] !== 0) return;
    const preview = piece(this.#rules, this.#picture.mover);
    preview.classList.add("preview");
    this.#cells[row][col].append(preview);
  }
}
