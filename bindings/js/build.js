// Builds the package into dist. What is only needed on the way goes to built.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

/** @type {(program: string, ...words: string[]) => void} */
const run = (program, ...words) => {
  // Standard output is npm's, for the name of the packed file.
  execFileSync(program, words, { stdio: ["ignore", 2, 2] });
};

for (const folder of ["built", "dist"]) rmSync(folder, { recursive: true, force: true });

const target = "wasm32-unknown-unknown";
run("../../scripts/with-wasm", "cargo", "build", "--locked", "--release", "--target", target);
const wasm = join(process.env.CARGO_TARGET_DIR ?? "target", target, "release/inarow_js.wasm");
run("cargo", "run", "--locked", "--package", "glue", "--", wasm);
run("wasm-opt", "-O2", "--strip-debug", "built/referee_bg.wasm", "-o", "built/referee.wasm");

buildSync({ entryPoints: ["lib/search-thread.js"], bundle: true, outfile: "built/thread.txt" });
buildSync({
  entryPoints: {
    index: "lib/index.js",
    worker: "lib/worker.js",
    client: "../../web/client/exports.js",
  },
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  loader: { ".wasm": "binary" },
  outdir: "dist",
});

run("openapi-typescript", "../../openapi.yaml", "--output", "built/api.ts");
run("tsc");
copyFileSync("../../LICENSE", "dist/LICENSE");
