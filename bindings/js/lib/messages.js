// What passes between the worker's two threads. Its texts are JSON.

/** @typedef {{ route: string, request: string } | { game: string, request: string }} Question */
/** @typedef {{ answer: string } | { problem: string }} Reply */

export {};
