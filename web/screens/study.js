// The screen on which one plays on from a position, with the best variations drawn as they deepen.

import { colourAfter } from "/client.js";
import { Board } from "../board.js";
import { showButtons } from "../buttons.js";
import { showScreen } from "../dom.js";
import { showAbsence, showPlayers, showStatus, showTerms } from "../panel.js";
import { boardAfter } from "../rules.js";
import { anonymous, quiet } from "../server.js";
import { describeFailure } from "../words/failures.js";
import { colourOf, moveName } from "../words/names.js";
import { describeOutlook, describeWorth } from "../words/outlook.js";
import { describeResult, whichStone } from "../words/play.js";
/** @import { Note } from "../board.js" */
/** @import { Analysis, PointOrPass, Rules, Stone, Variation, Verdict } from "../client.js" */

/** @typedef {Stone | "pass"} Move */

/**
 * What the history entry holds.
 * @typedef {object} Study
 * @property {Rules} rules
 * @property {Move[]} start The moves of the game, up to where the study began.
 * @property {Move[]} tried
 * @property {number[]} [point] The tap that began it, if one did.
 */

/**
 * @typedef {object} State
 * @property {Move[]} tried
 * @property {Verdict | null} verdict Null until the server has judged the position.
 * @property {Analysis | null} analysis
 * @property {boolean} isThinking
 * @property {string} failure
 */

const LETTERS = ["A", "B", "C"];
/** How many moves of the best variation are drawn. */
const DRAWN = 6;
const LONGER_MS = 5000;

/**
 * @param {Study} study
 * @param {AbortSignal} signal Aborts when the player leaves.
 */
export function showStudy({ rules, start, tried, point }, signal) {
  /** @type {State} */
  let state = { tried, verdict: null, analysis: null, isThinking: false, failure: "" };
  let search = new AbortController();
  const moves = () => [...start, ...state.tried];
  const isOpen = () => state.verdict?.game_over === false;

  /**
   * Shows the position after these moves, and analyses it.
   * @param {Move[]} tried
   * @param {number} [time_ms]
   */
  async function visit(tried, time_ms) {
    search.abort();
    const stop = (search = new AbortController()).signal;
    /** @param {Partial<State>} changes */
    const update = (changes) => stop.aborted || ((state = { ...state, ...changes }), draw());
    if (tried !== state.tried) state = { ...state, tried, verdict: null, analysis: null };
    history.replaceState({ rules, start, tried }, "");
    update({ isThinking: true, failure: "" });
    const position = { rules, moves: moves() };
    try {
      const body = JSON.stringify(position);
      update({ verdict: await quiet.send("/winner", { body, signal: stop }) });
      const onProgress = (/** @type {Analysis} */ analysis) => void update({ analysis });
      const question = { ...position, variations: LETTERS.length, time_ms };
      if (isOpen()) onProgress(await anonymous.analyze(question, { onProgress, signal: stop }));
    } catch (error) {
      update({ failure: describeFailure(error, { other: "The computer cannot judge this." }) });
    }
    update({ isThinking: false });
  }

  /**
   * The moves that have been tried, and then this one unless its point is taken.
   * @param {PointOrPass} point
   * @returns {Move[]}
   */
  function withMove(point) {
    if (point === "pass") return [...state.tried, point];
    const [[row, col], player] = [point, colourAfter(rules, moves().length)];
    const isTaken = boardAfter(rules, moves())[row][col];
    return isTaken ? state.tried : [...state.tried, { row, col, player }];
  }

  /** @param {PointOrPass} point */
  const play = (point) => isOpen() && visit(withMove(point));

  function draw() {
    const { verdict, analysis, tried } = state;
    const [all, variations] = [moves(), analysis?.variations ?? []];
    const [last, next] = [all.at(-1), colourAfter(rules, all.length)];
    board.show({
      board: boardAfter(rules, all),
      last_move: last === "pass" ? null : (last ?? null),
      lines: verdict?.lines ?? [],
      mover: isOpen() ? next : 0,
      notes: notesOn(rules, all.length, variations),
    });
    const [result, cause] = verdict?.game_over ? describeResult({ ...verdict, rules }) : [];
    const turn = `${colourOf(rules, next)} to move${whichStone({ rules, move_count: all.length })}`;
    showStatus(
      result ?? (verdict ? turn : "Study"),
      cause ?? comment(colourOf(rules, next), state),
    );
    showPlayers({ rules, next: verdict?.next ?? null });
    showTerms({ rules });
    showButtons(
      "#variations",
      variations.map((variation, rank) => ({
        label: `${LETTERS[rank]}: ${moveName(rules, variation.continuation[0])}, ${describeWorth(variation)}`,
        press: () => play(variation.continuation[0]),
      })),
    );
    const obstacle = !isOpen() && "There is no move to make.";
    showButtons("#actions", [
      {
        label: "Take back",
        obstacle: tried.length === 0 && "This is where the study began.",
        press: () => visit(tried.slice(0, -1)),
      },
      rules.passes === true && { label: "Pass", obstacle, press: () => play("pass") },
      state.failure
        ? { label: "Try again", isPrimary: true, press: () => visit(tried) }
        : { label: "Think longer", obstacle, press: () => visit(tried, LONGER_MS) },
      { label: "Back to the review", press: () => history.back() },
    ]);
  }

  signal.addEventListener("abort", () => search.abort());
  showScreen("study");
  showAbsence("Study", "");
  const board = new Board(rules, play);
  visit(point ? withMove(point) : tried);
  board.focus();
}

/**
 * A letter on each variation's first move, and numbers on the moves that follow in the best.
 * @param {Rules} rules
 * @param {number} ply How many moves are on the board.
 * @param {Variation[]} variations
 * @returns {Note[]}
 */
function notesOn(rules, ply, variations) {
  const firsts = variations.map(({ continuation: [point] }, rank) => ({
    point,
    text: LETTERS[rank],
  }));
  const line = (variations[0]?.continuation.slice(1, DRAWN) ?? []).map((point, index) => ({
    point,
    text: String(index + 2),
    player: colourAfter(rules, ply + index + 1),
  }));
  return [...firsts, ...line].flatMap(({ point, ...note }) =>
    point === "pass" ? [] : { point, ...note },
  );
}

/**
 * @param {string} mover
 * @param {State} state
 */
function comment(mover, { analysis, isThinking, failure }) {
  if (failure || !analysis) return failure || "Thinking…";
  const depth = analysis.depth ? ` Depth ${analysis.depth}${isThinking ? "…" : "."}` : "";
  return describeOutlook(mover, analysis) + depth;
}
