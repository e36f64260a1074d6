// The games that have a name.

/** @import { Rules } from "./client.js" */

/** @type {Rules} */
const GOMOKU = {
  rows: 15,
  cols: 15,
  k: 5,
  players: 2,
  gravity: false,
  misere: false,
  win: "at_least",
  turns: "alternate",
};

/** @type {Record<string, { title: string, rules: Rules }>} By the server's name for each. */
export const PRESETS = {
  "tic-tac-toe": { title: "Tic-tac-toe", rules: { ...GOMOKU, rows: 3, cols: 3, k: 3 } },
  "connect-four": {
    title: "Connect Four",
    rules: { ...GOMOKU, rows: 6, cols: 7, k: 4, gravity: true },
  },
  gomoku: { title: "Gomoku", rules: GOMOKU },
  "gomoku-standard": { title: "Standard Gomoku", rules: { ...GOMOKU, win: "exact" } },
  renju: { title: "Renju", rules: { ...GOMOKU, win: "renju" } },
  caro: { title: "Caro", rules: { ...GOMOKU, win: "caro" } },
  connect6: {
    title: "Connect6",
    rules: { ...GOMOKU, rows: 19, cols: 19, k: 6, turns: "connect6" },
  },
};

const DEFINING = /** @type {const} */ (["rows", "cols", "k", "players", "gravity", "win", "turns"]);

/**
 * The name of the preset that has these rules, apart from misère and passes.
 * @param {Rules} rules
 */
export const presetOf = (rules) =>
  Object.keys(PRESETS).find((name) =>
    DEFINING.every((field) => PRESETS[name].rules[field] === rules[field]),
  );

export const presetOptions = () =>
  Object.entries(PRESETS).map(([name, { title }]) => new Option(title, name));
