// What is said of a tournament.

import { counted, describeDate, isolated, listOf, userName } from "./names.js";
import { describeTerms } from "./terms.js";
/** @import { Tournament, TournamentSummary } from "../client.js" */

/** @param {TournamentSummary} tournament */
export const describeEvent = ({ format, legs, game, players }) =>
  [
    format === "swiss" ? "Swiss" : "Round robin",
    ...(legs === 2 ? ["Two games a round"] : []),
    describeTerms(game),
    counted(players, "player"),
  ].join(" · ");

/** @param {TournamentSummary} tournament */
export const describeStage = ({ status, round, rounds, starts_at }) =>
  ({
    open: starts_at ? `Starts ${describeDate(starts_at)}` : "Not started",
    running: `Round ${round} of ${rounds}`,
    finished: "Finished",
    cancelled: "Cancelled",
  })[status];

/** @param {Tournament} tournament */
export function describeWinners({ standings }) {
  const names = standings.filter(({ rank }) => rank === 1).map(({ name }) => userName(name));
  if (names.length > 3) return `${names.length} players share first place`;
  return `${listOf(names.map(isolated))} ${names.length === 1 ? "wins" : "share first place"}`;
}

/**
 * With halves, as chess players write them.
 * @param {number} points
 */
export const describePoints = (points) =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
