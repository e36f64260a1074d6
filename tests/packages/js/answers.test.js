// The package gives the server's answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as inarow from "inarow";

const cases = readFileSync(process.env.INAROW_CASES, "utf8").trim().split("\n").map(JSON.parse);

function casesOf(route) {
  const found = cases.filter((one) => one.route === route);
  assert.ok(found.length >= 3);
  return found;
}

const gist = ({ code, status, pointer, move_index }, detail) => ({
  code,
  status,
  pointer,
  move_index,
  detail,
});

function outcomeOf(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof inarow.Refusal)) throw error;
    return gist(error, error.message);
  }
}

for (const [route, ask] of Object.entries({
  validate: inarow.validate,
  winner: inarow.winner,
  "winning-move": inarow.winningMove,
  analyze: inarow.analyze,
  import: (query, file) => inarow.importRecord(Buffer.from(file, "base64"), query),
}))
  test(`/${route}`, () => {
    for (const { request, file, answer } of casesOf(route))
      assert.deepEqual(
        [request, outcomeOf(() => ask(request, file))],
        [request, answer.code ? gist(answer, answer.detail) : answer],
      );
  });

test("/review, but for the choice among equal moves", () => {
  const judged = ({ moves, turning_point }) => [
    moves.map((move) => ({ ...move, best: null })),
    turning_point,
  ];
  for (const { request, answer } of casesOf("review"))
    assert.deepEqual(judged(inarow.review(request)), judged(answer));
});

test("a Game follows a live game", () => {
  for (const { request, steps, moves } of casesOf("game")) {
    let game = new inarow.Game(request);
    for (const { call, arguments: values, refused, verdict, board, rules, listed } of steps) {
      game = game.copy();
      assert.equal(outcomeOf(() => game[call](...values))?.code ?? null, refused);
      assert.deepEqual(
        [game.verdict(), game.board(), game.rules, game.next, game.winner, game.over],
        [verdict, board, rules, verdict.next, verdict.winner, verdict.game_over],
      );
      const lists = outcomeOf(() => [game.legalMoves(), game.forbidden()]);
      assert.deepEqual(lists.code ?? lists, listed.code ?? [listed.moves, listed.forbidden]);
    }
    assert.deepEqual(game.moves(), moves);
  }
});
