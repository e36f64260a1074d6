// What passes between the worker's two threads. Its texts are JSON.

/** @typedef {{ route: string, request: string, wantsProgress?: boolean } | { game: string, request: string }} Question */
/** @typedef {{ answer: string } | { problem: string }} Reply */
/** @typedef {Reply | { soFar: string }} Message */

export {};
