// The screen that steps through a finished game or a record, with the computer's view of each move.

import { Board } from "../board.js";
import { colourAfter } from "/client.js";
import { find, setText, showScreen } from "../dom.js";
import { drawGraph } from "../graph.js";
import { showButtons, showPlayers, showStatus, showTimes } from "../panel.js";
import { isSearchable } from "../rules.js";
import { anonymous } from "../server.js";
import { describeFailure, describeResult, describeRules, moveName, nameOf } from "../words.js";
/** @import { Game, Imported, Review, ReviewedMove, Rules, Stone, Verdict } from "../client.js" */

/** @typedef {Verdict & Partial<Game> & { rules: Rules, stones: (Stone | "pass")[] }} Played */
/** @typedef {{ played: Played, count: number, review: Review | null, excuse: string }} State */

const MAX_CELLS = 52 * 52;
/** A move that lowers the score by this much is called a mistake. */
const MISTAKE = 0.15;

/**
 * @param {string} id
 * @returns {Promise<Played>}
 */
export async function playedGame(id) {
  const [game, { moves }] = await Promise.all([anonymous.game(id), anonymous.moves(id)]);
  return { ...game, stones: moves };
}

/**
 * Uses the record's stated result, unless its moves already end the game.
 * @param {Imported} record
 * @returns {Played}
 */
export function playedRecord({ moves, recorded, ...record }) {
  const stones = moves.map((move, ply) =>
    move === "pass"
      ? move
      : { row: move[0], col: move[1], player: move[2] ?? colourAfter(record.rules, ply) },
  );
  return {
    ...record,
    ...(!record.game_over && recorded && { ...recorded, game_over: true, next: null }),
    stones,
  };
}

/**
 * @param {() => Promise<Played>} fetchPlayed
 * @param {AbortSignal} signal Aborts when the player leaves.
 * @returns {Promise<void>}
 */
export async function showReview(fetchPlayed, signal) {
  showScreen("review");
  drawAbsence("Loading the game…", "");
  const played = await fetchPlayed().catch((error) => describeFailure(error));
  if (signal.aborted) return;
  if (typeof played === "string") {
    drawAbsence("Nothing to review", played);
    return showButtons("#actions", [
      { label: "Try again", press: () => showReview(fetchPlayed, signal) },
    ]);
  }
  const { rules, stones } = played;
  if (!rules.rows || !rules.cols || rules.rows * rules.cols > MAX_CELLS) {
    return drawAbsence("Too large to show", "This page cannot draw so large a board.");
  }

  const board = new Board(rules, () => {});
  // A seated game in play gets no help from the computer.
  const isJudged = isSearchable(rules) && (played.game_over || played.access !== "seats");
  /** @type {State} */
  let state = {
    played,
    count: stones.length,
    review: null,
    excuse: isJudged ? "Judging the moves…" : "",
  };
  /** @param {Partial<State>} changes */
  const update = (changes) =>
    signal.aborted || draw((state = { ...state, ...changes }), board, update);
  update({});
  find("#step", HTMLElement).focus({ preventScroll: true });
  if (!isJudged) return;
  await anonymous.review({ rules, moves: stones }).then(
    (review) => update({ review: { ...review, turning_point: lastChance(review) }, excuse: "" }),
    (error) =>
      update({ excuse: describeFailure(error, { other: "The computer cannot judge this game." }) }),
  );
}

/**
 * The server's turning point, or a later one if the winner slipped and the loser missed that chance too.
 * @param {Review} review
 */
function lastChance({ moves, turning_point: first }) {
  if (first === null) return null;
  const isChance = (/** @type {ReviewedMove} */ { player, best_value }) =>
    player === moves[first].player && best_value !== "loss";
  return Math.max(first, moves.findLastIndex(isChance));
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function drawAbsence(headline, detail) {
  showStatus(headline, detail);
  showPlayers(null);
  showTimes(() => null, null);
  showButtons("#actions", []);
  for (const part of ["#board", "#rules"]) find(part, HTMLElement).replaceChildren();
  find("#timeline", HTMLElement).classList.add("absent");
}

/**
 * @param {State} state
 * @param {Board} board
 * @param {(changes: Partial<State>) => unknown} update
 */
function draw(state, board, update) {
  const { played, count, review } = state;
  const { rules, stones } = played;
  const marks = Array.from({ length: rules.rows ?? 0 }, () => new Array(rules.cols ?? 0).fill(0));
  for (const stone of stones.slice(0, count))
    if (stone !== "pass") marks[stone.row][stone.col] = stone.player;
  const [last, coming] = [stones[count - 1], stones[count]];
  const isEnd = count === stones.length;
  const judged = review?.moves[count - 1];
  const better = judged && judged.best_score - judged.score >= MISTAKE && judged.best;
  const hint = Array.isArray(better) ? [better] : [];
  board.show({
    board: marks,
    last_move: last === "pass" ? null : (last ?? null),
    lines: isEnd ? played.lines : [],
    marks: { hint },
  });

  const [result, cause] = isEnd && played.game_over ? describeResult(played) : [];
  showStatus(
    result ?? `Move ${count} of ${stones.length}${last === "pass" ? ": a pass" : ""}`,
    [cause, state.excuse].join(" ").trim() || comment(state),
  );
  const next = coming === "pass" ? colourAfter(rules, count) : (coming?.player ?? played.next);
  showPlayers({ ...played, next });
  setText("#rules", describeRules(rules));

  /** @param {number} wanted */
  const go = (wanted) => update({ count: Math.max(0, Math.min(stones.length, wanted)) });
  const slider = find("#step", HTMLInputElement);
  Object.assign(slider, {
    max: stones.length,
    value: count,
    oninput: () => go(slider.valueAsNumber),
  });
  find("#back", HTMLButtonElement).onclick = () => go(count - 1);
  find("#forward", HTMLButtonElement).onclick = () => go(count + 1);
  find("#timeline", HTMLElement).classList.remove("absent");
  drawGraph(review, count);

  const turn = review?.turning_point ?? null;
  const buttons = [
    turn !== null && { label: "Turning point", isPrimary: true, press: () => go(turn + 1) },
    played.id !== undefined && {
      label: "Back to the game",
      press: () => (location.hash = `game=${played.id}`),
    },
  ];
  showButtons(
    "#actions",
    buttons.filter((button) => button !== false),
  );
}

/** @param {State} state */
function comment({ played, count, review }) {
  const move = review?.moves[count - 1];
  if (!move) return "";
  const name = nameOf(played, move.player);
  const better =
    move.best_score - move.score >= MISTAKE
      ? ` Better was ${moveName(played.rules, move.best)}.`
      : "";
  if (count - 1 === review?.turning_point)
    return `The turning point: ${name} is lost from here on.${better}`;
  const outlook = {
    win: `${name} has a forced win.`,
    loss: `${name} loses against best play.`,
    draw: "With best play it is a draw.",
    unknown: `${name} has about ${Math.round(100 * move.score)}%.`,
  };
  return outlook[move.value] + better;
}
