// Requests and answers, as openapi.yaml describes them.

/** @typedef {import("../built/api.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Analysis"]} Analysis */
/** @typedef {Schemas["AnalyzeRequest"]} AnalyzeRequest */
/** @typedef {Schemas["Imported"]} Imported */
/** @typedef {Schemas["Judgement"]} Judgement */
/** @typedef {Schemas["MoveList"]} MoveList */
/** @typedef {Schemas["ResolvedRules"]} ResolvedRules */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Schemas["ReviewRequest"]} ReviewRequest */
/** @typedef {Schemas["Rules"]} Rules */
/** @typedef {Schemas["ValidateRequest"]} ValidateRequest */
/** @typedef {Schemas["Validity"]} Validity */
/** @typedef {Schemas["Verdict"]} Verdict */
/** @typedef {Schemas["WinnerRequest"]} WinnerRequest */
/** @typedef {Schemas["WinningMove"]} WinningMove */
/** @typedef {Schemas["WinningMoveRequest"]} WinningMoveRequest */

/** @typedef {AnalyzeRequest & { onProgress?: (soFar: Analysis) => void }} AnalyzeOptions */
/** @typedef {[row: number, col: number]} Point */
/** @typedef {{ rules?: Rules, format?: "sgf" | "psq" | "pgn" | "text", game?: number, letters?: Schemas["Letters"] }} ImportOptions */

export {};
