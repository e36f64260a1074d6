// A user's code, which is only type-checked.

import { analyze, Game, importRecord, Refusal, review, validate, winner } from "inarow";
import type { Analysis, Point } from "inarow";
import { Client } from "inarow/client";
import * as worker from "inarow/worker";

const game = new Game({ preset: "gomoku", size: 20 }, "h8 i9");
const points: Point[] = game.legalMoves();
game.play(...points[0]);
const analysis: Analysis = analyze({ ...game.toJSON(), time_ms: 100 });
const validity = validate({ board: ["XO.", "...", "..."] });
const imported = importRecord(new Uint8Array(), { rules: "renju" });

export const values: [string, string, number | null, number | null, boolean] = [
  analysis.value,
  validity.valid ? validity.status : validity.reason,
  winner({ rules: imported.rules, moves: imported.moves }).winner,
  review(game).turning_point,
  new Game(imported.rules, imported.moves).copy().over,
];
export const later: Promise<Point | "pass"> = worker.botMove(game, 5, {
  signal: AbortSignal.timeout(100),
});
export const served: Promise<{ score: number }> = new Client({
  baseUrl: "http://localhost:8080",
}).analyze({});
export const codeOf = (error: unknown): string => (error instanceof Refusal ? error.code : "");

// @ts-expect-error No such field.
analyze({ moves: [], depth: 3 });
// @ts-expect-error No such preset.
new Game("chess");
// @ts-expect-error The answer is a promise.
worker.analyze(game).value;
