// node run.mjs browser.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
for (const agent of [0, 1, 2]) {
  assert.equal(exports.nodes_without_a_clock(agent, 50), 50_000);
  assert.equal(exports.looks_at_a_clock(agent, 50), 51);
}
assert.equal(exports.score_on_threads(4), 10);
assert.deepEqual([0, 1, 2].map((agent) => exports.any_game_on_threads(agent, 4)), [-10, 1, -10]);
assert.equal(exports.answers_genmove(), 1);
console.log("the searches keep to their limits without an operating system");
