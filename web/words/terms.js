// The rules and limits under which a game is played.

import { OPENINGS } from "../openings.js";
import { PRESETS, presetOf } from "../presets.js";
import { describeDuration } from "./names.js";
/** @import { Game, Opening, Rules } from "../client.js" */

/**
 * @typedef {object} Terms
 * @property {Rules} rules
 * @property {{ initial_ms: number, increment_ms: number, delay_ms?: number } | null} [clock]
 * @property {number | null} [move_ms]
 * @property {Opening | Opening["rule"] | null} [opening]
 * @property {boolean} [rated]
 * @property {boolean} [official]
 */

/** @type {Record<string, string>} */
const LINES = {
  exact: "No overlines",
  renju: "Black has fouls",
  caro: "No overlines or blocked lines",
  caro_overline: "No blocked lines",
};

/** @param {Terms} terms */
const openingOf = ({ opening }) =>
  opening && OPENINGS[typeof opening === "string" ? opening : opening.rule];

/** @param {Rules} rules */
const describeBoard = ({ k, rows, cols, gravity }) =>
  `${k} in a row${rows ? ` on ${rows}×${cols}` : ""}${gravity ? ", with gravity" : ""}`;

/** @param {Rules} rules */
export function describeGame(rules) {
  const preset = presetOf(rules);
  return preset ? PRESETS[preset].title : describeBoard(rules);
}

/** @param {NonNullable<Terms["clock"]>} clock */
const describeClock = ({ initial_ms, increment_ms, delay_ms }) =>
  describeDuration(initial_ms) +
  (increment_ms ? ` + ${describeDuration(increment_ms)}` : "") +
  (delay_ms ? `, ${describeDuration(delay_ms)} delay` : "");

/**
 * Whatever decides the game, in one line.
 * @param {Terms} terms
 */
export function describeTerms(terms) {
  const { rules, clock, move_ms, rated, official } = terms;
  const opening = openingOf(terms);
  const parts = [
    describeGame(rules),
    rules.misere && "Misère: a line loses",
    LINES[rules.win],
    rules.turns === "connect6" && "Two stones a turn",
    rules.turns === "free" && "No turns",
    rules.passes && "Passes allowed",
    opening && `${opening.title} opening`,
    clock && describeClock(clock),
    move_ms && `${describeDuration(move_ms)} a move`,
    rated && "Rated",
    official && "No takebacks",
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * The rules in full.
 * @param {Terms & Pick<Partial<Game>, "first_move_ms">} terms
 */
export function describeRules(terms) {
  const { rules, first_move_ms } = terms;
  const opening = openingOf(terms);
  const notes = [
    `${rules.win === "exact" || rules.win === "caro" ? "Exactly " : ""}${describeBoard(rules)}.`,
    rules.win === "renju" && "Renju: Black needs exactly five, and loses on a point marked ×.",
    rules.win.startsWith("caro") && "A line blocked at both ends does not count.",
    rules.turns === "connect6" && "Two stones a turn, after the first.",
    rules.passes && "A player may pass, and two passes in a row draw.",
    rules.misere && "Whoever makes a line loses.",
    opening && `${opening.title}: ${opening.gist}`,
    first_move_ms && `Each player has ${describeDuration(first_move_ms)} for their first move.`,
  ];
  return notes.filter(Boolean).join(" ");
}
