// The screen that steps through a finished game or a record, with the computer's view of each move.

import { goTo, goWith } from "../address.js";
import { Board } from "../board.js";
import { showButtons } from "../buttons.js";
import { find, showIf, showScreen } from "../dom.js";
import { drawGraph } from "../graph.js";
import { showAbsence, showPlayers, showStatus, showTerms } from "../panel.js";
import { boardAfter, isEndedByMove, isSearchable, moverOf, pointOf } from "../rules.js";
import { anonymous } from "../server.js";
import { describeFailure } from "../words/failures.js";
import { moveName, nameOf } from "../words/names.js";
import { describeOutlook } from "../words/outlook.js";
import { describeResult } from "../words/play.js";
/** @import { Review, ReviewedMove } from "../client.js" */
/** @import { Played } from "../played.js" */

/**
 * @typedef {object} State
 * @property {Played} played
 * @property {number} count The moves that are on the board.
 * @property {Review | null} review
 * @property {string} excuse Why there is no review yet.
 * @property {(() => void) | null} retry
 */

const MAX_CELLS = 52 * 52;
/** A move that lowers the score by this much is called a mistake. */
const MISTAKE = 0.15;

/**
 * @param {() => Promise<Played>} fetchPlayed
 * @param {AbortSignal} signal Aborts when the player leaves.
 * @returns {Promise<void>}
 */
export async function showReview(fetchPlayed, signal) {
  const again = () => showReview(fetchPlayed, signal);
  showScreen("review");
  showAbsence("Loading the game…", "");
  find("#timeline", HTMLElement).classList.add("absent");
  showChoiceOfGame();
  const words = { invalid_record: "That game of the file cannot be read." };
  const played = await fetchPlayed().catch((error) => describeFailure(error, words));
  if (signal.aborted) return;
  if (typeof played === "string")
    return showAbsence("Nothing to review", played, [{ label: "Try again", press: again }]);
  const { rules, stones } = played;
  if (!rules.rows || !rules.cols || rules.rows * rules.cols > MAX_CELLS)
    return showAbsence("Too large to show", "This page cannot draw so large a board.");

  const count = Math.min(history.state?.count ?? Infinity, stones.length);
  /** @type {State} */
  let state = { played, count, review: null, excuse: "", retry: null };
  const board = new Board(rules, (point) => mayStudy(state) && study(state, point));
  /** @param {Partial<State>} changes */
  const update = (changes) =>
    signal.aborted || draw((state = { ...state, ...changes }), board, update);

  const winner = (!isEndedByMove(played) && played.winner) || undefined;
  async function judge() {
    update({ excuse: "Judging the moves…", retry: null });
    await anonymous.review({ rules, moves: stones, winner }).then(
      (review) => update({ review: { ...review, turning_point: lastChance(review) }, excuse: "" }),
      (error) => {
        const excuse = describeFailure(error, { other: "The computer cannot judge this game." });
        update({ excuse, retry: judge });
      },
    );
  }

  update({});
  find("#step", HTMLElement).focus({ preventScroll: true });
  if (mayBeJudged(played)) await judge();
}

/** A seated game in play gets no help from the computer. */
const mayBeJudged = (/** @type {Played} */ { rules, game_over, access }) =>
  isSearchable(rules) && (game_over || access !== "seats");

/** @param {State} state */
const mayStudy = ({ played, count }) =>
  mayBeJudged(played) && !(count === played.stones.length && isEndedByMove(played));

/**
 * @param {State} state
 * @param {number[]} [point] The first move to try.
 */
function study({ played: { rules, stones }, count }, point) {
  history.replaceState({ ...history.state, count }, "");
  goWith({ study: "" }, { rules, start: stones.slice(0, count), tried: [], point });
}

/** For a file that holds several games. */
function showChoiceOfGame() {
  const { game, games = 1 } = history.state ?? {};
  const select = find("#record-game", HTMLSelectElement);
  const options = Array.from(
    { length: games },
    (_, at) => new Option(`Game ${at + 1} of ${games}`),
  );
  select.replaceChildren(...options);
  select.selectedIndex = game - 1;
  select.onchange = () => {
    history.replaceState({ ...history.state, game: select.selectedIndex + 1, count: null }, "");
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  showIf("#record-game", games > 1);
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

/** @param {ReviewedMove | undefined} move */
const betterThan = (move) => (move && move.best_score - move.score >= MISTAKE ? move.best : null);

/**
 * @param {State} state
 * @param {Board} board
 * @param {(changes: Partial<State>) => unknown} update
 */
function draw(state, board, update) {
  const { played, count, review, retry } = state;
  const { id, rules, stones } = played;
  const [last, coming] = [stones[count - 1], stones[count]];
  const isEnd = count === stones.length;
  const turn = review?.turning_point ?? null;
  const better = betterThan(review?.moves[count === turn ? count : count - 1]);
  const isLosingStone = count === turn && coming !== "pass";
  board.show({
    board: boardAfter(rules, stones.slice(0, count)),
    last_move: last === "pass" ? null : (last ?? null),
    lines: isEnd ? played.lines : [],
    marks: { hint: Array.isArray(better) ? [better] : [] },
    notes: isLosingStone
      ? [{ point: [coming.row, coming.col], text: "?", player: coming.player }]
      : [],
  });

  const [result, cause] = isEnd && played.game_over ? describeResult(played) : [];
  showStatus(
    result ?? `Move ${count} of ${stones.length}${last === "pass" ? ": a pass" : ""}`,
    [cause, state.excuse || comment(state)].join(" ").trim(),
  );
  showPlayers({ ...played, next: coming ? moverOf(rules, coming, count) : played.next });
  showTerms(played);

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

  showButtons("#actions", [
    retry !== null && { label: "Try again", isPrimary: true, press: retry },
    turn !== null && {
      label: "Turning point",
      isPrimary: true,
      obstacle: count === turn && "This is the turning point.",
      press: () => go(turn),
    },
    mayBeJudged(played) && {
      label: "Study",
      // From a finished board there is nothing to play, so the study begins a move earlier.
      press: () => study(mayStudy(state) ? state : { ...state, count: count - 1 }),
    },
    id !== undefined && { label: "Back to the game", press: () => goTo({ game: id }) },
  ]);
}

/** @param {State} state */
function comment({ played, count, review }) {
  const { rules, stones } = played;
  const isTurn = count === review?.turning_point;
  const move = review?.moves[isTurn ? count : count - 1];
  if (!move) return "";
  const [name, better] = [nameOf(played, move.player), betterThan(move)];
  const advice = better ? ` Better was ${moveName(rules, better)}.` : "";
  if (isTurn) {
    const lost = `${name} is lost after ${moveName(rules, pointOf(stones[count]))}`;
    return `The turning point: ${lost}.${advice}`;
  }
  if (count < stones.length || !played.game_over) return describeOutlook(name, move) + advice;
  return isEndedByMove(played) ? "" : `On the board: ${describeOutlook(name, move)}`;
}
