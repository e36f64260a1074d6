// The client module's entry, for type checks and tests. The server does not send this file: its
// `/client.js` is the files of `client/` joined in name order, without their imports. So in those files
// each import is one line, top-level names are unique, and a class comes after the one that it extends.

export * from "./client/0-types.js";
export * from "./client/exports.js";
