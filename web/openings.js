// The opening rules, and what follows from an opening's state.

/** @import { Game, Opening, Rules } from "./client.js" */

/** @param {Rules} rules */
const suitsAny = ({ players, turns, gravity, k }) =>
  players === 2 && turns === "alternate" && !gravity && k >= 4;

/** @param {Rules} rules */
const suitsZones = (rules) =>
  suitsAny(rules) && [rules.rows, rules.cols].every((side) => side && side >= 9 && side % 2);

/** @param {Rules} rules */
const suitsRenju = (rules) => suitsZones(rules) && rules.win === "renju";

/** @type {Record<Opening["rule"], { title: string, suits: (rules: Rules) => boolean, gist: string }>} */
export const OPENINGS = {
  swap2: {
    title: "Swap2",
    suits: suitsAny,
    gist: "The opener places three stones. The other player takes a colour, or adds two stones and hands the choice back.",
  },
  swap: {
    title: "Swap",
    suits: suitsAny,
    gist: "The opener places three stones, and the other player takes a colour.",
  },
  pro: {
    title: "Pro",
    suits: suitsZones,
    gist: "Black begins at the centre, and next plays outside the central 5×5 square.",
  },
  long_pro: {
    title: "Long Pro",
    suits: suitsZones,
    gist: "Black begins at the centre, and next plays outside the central 7×7 square.",
  },
  rif: {
    title: "RIF",
    suits: suitsRenju,
    gist: "After three stones the other player takes a colour. Black offers two fifth moves, and White picks one.",
  },
  yamaguchi: {
    title: "Yamaguchi",
    suits: suitsRenju,
    gist: "The opener places three stones, and declares how many fifth moves Black must offer. The other player takes a colour.",
  },
  soosyrv8: {
    title: "Soosyrv-8",
    suits: suitsRenju,
    gist: "Colours are chosen after three stones. They are chosen again after the fourth, once White has declared how many fifth moves Black must offer.",
  },
  taraguchi10: {
    title: "Taraguchi-10",
    suits: suitsRenju,
    gist: "Colours are chosen after each of the first five stones, unless Black offers ten fifth moves for White to pick from.",
  },
};

/** @param {Rules} rules */
export const openingsFor = (rules) =>
  /** @type {Opening["rule"][]} */ (Object.keys(OPENINGS)).filter((rule) =>
    OPENINGS[rule].suits(rules),
  );

/**
 * The game's opening, unless it has none or ordinary play has begun.
 * @param {Partial<Game>} game
 */
export const openingUnderWay = ({ opening }) => (opening?.step === "done" ? null : opening);

/**
 * Whether the players have the colours that they will keep.
 * @param {Partial<Game>} game
 */
export function hasColours(game) {
  const opening = openingUnderWay(game);
  if (!opening || opening.rule === "pro" || opening.rule === "long_pro") return true;
  return opening.step === "offer" || opening.step === "pick";
}

/**
 * The points to which the opening limits the next stone, or null if it may go anywhere.
 * @param {Game} game
 */
export function allowedPoints(game) {
  const { zone, offers } = openingUnderWay(game) ?? {};
  if (game.game_over || !game.board) return null;
  if (offers) return offers;
  if (!zone || (zone.min === 0 && zone.max === null)) return null;
  const [middleRow, middleCol] = [game.board.length >> 1, game.board[0].length >> 1];
  return game.board
    .flatMap((cells, row) => cells.map((_, col) => [row, col]))
    .filter(([row, col]) => {
      const distance = Math.max(Math.abs(row - middleRow), Math.abs(col - middleCol));
      return zone.min <= distance && distance <= (zone.max ?? Infinity);
    });
}
