// What the computer makes of a position.

import { counted, moveName } from "./names.js";
/** @import { Analysis, Rules, Value, Variation } from "../client.js" */

/**
 * An estimate never reads as a certainty.
 * @param {number} score
 */
function describeChances(score) {
  if (score > 0.99) return "over 99%";
  return score < 0.01 ? "under 1%" : `about ${Math.round(100 * score)}%`;
}

/**
 * @param {Rules} rules
 * @param {Analysis} analysis
 */
export function describeHint(rules, { value, plies, best, score }) {
  const when =
    plies && rules.turns === "alternate" ? ` in ${counted(Math.ceil(plies / 2), "move")}` : "";
  const outlook = {
    win: `It wins${when}.`,
    draw: "With best play it is a draw.",
    loss: `Against best play, the game is lost${when}.`,
    unknown: `Your chances are ${describeChances(score)}.`,
  };
  return `Try ${moveName(rules, best)}. ${outlook[value]}`;
}

/**
 * @param {string} name The player from whose side the position is judged.
 * @param {{ value: Value, score: number }} judged
 */
export const describeOutlook = (name, { value, score }) =>
  ({
    win: `${name} has a forced win.`,
    loss: `${name} loses against best play.`,
    draw: "With best play it is a draw.",
    unknown: `${name} has ${describeChances(score)}.`,
  })[value];

/**
 * A variation's worth, in one word.
 * @param {Variation} variation
 */
export const describeWorth = ({ value, score }) =>
  ({
    win: "wins",
    loss: "loses",
    draw: "draws",
    unknown: describeChances(score).replace("about ", ""),
  })[value];
