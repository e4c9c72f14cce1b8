// A benchmark, which `npm test` leaves out: the static site's time against one native thread.
// After `npm run build`: SITE=1 QUEENS=$PWD/../target/release/queens node tests/speed.js

import assert from "node:assert/strict";
import { test } from "node:test";

import { noisyBoard, queens, visit } from "./support.js";

const RUNS = 9;

/** The least time in milliseconds, and the answer. */
async function timed(run) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await run());
  return runs.sort((one, other) => one.time - other.time)[0];
}

function timedCommand(words, input) {
  return timed(() => {
    const start = performance.now();
    const answer = JSON.parse(queens(`${words} --threads 1 --json`, input));
    return { time: performance.now() - start, answer };
  });
}

for (const [words, task] of [
  ["cube count 13", { task: "count-cube", side: 13 }],
  ["score - --queens 24", { task: "score", queens: 24, board: noisyBoard(24) }],
  ["square count 16", { task: "count-square", side: 16 }],
]) {
  test(words, async (context) => {
    const native = await timedCommand(words, task.board);
    // Starting a process is no part of the search.
    native.time -= (await timedCommand("square count 1")).time;
    const page = await visit("#triangle");
    const site = await timed(() =>
      page.evaluate(async (asked) => {
        const [{ Job }, start] = [await import("./api.js"), performance.now()];
        const answer = await new Job().run(asked);
        return { time: performance.now() - start, answer };
      }, task),
    );
    const gist = ({ count, score }) => count ?? score ?? assert.fail("there is no answer");
    assert.equal(gist(site.answer), gist(native.answer));
    const [slow, fast] = [site.time, native.time];
    context.diagnostic(
      `${slow.toFixed(0)} ms against ${fast.toFixed(0)} ms: ${(slow / fast).toFixed(1)} times`,
    );
  });
}
