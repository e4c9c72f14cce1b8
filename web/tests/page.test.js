import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { commandFor } from "../src/command.js";
import {
  address,
  download,
  noisyBoard,
  placement,
  press,
  queens,
  says,
  scoresLink,
  scratch,
  shoot,
  switchTo,
  visit,
} from "./support.js";

/** A link to each view, and what it says when it is ready. */
const VIEWS = {
  "#square?side=5&plain=true&queens=1.1_2.2&blocked=4.1": "attack each other",
  "#triangle?side=4&queens=2.1_3.3_4.2": "Solved",
  "#scores?queens=3&solved=true": "Maximum score",
  "#cube?side=3&dim=4&queens=1.1.1.1_1.2.3.2": "2 queens, no attacks",
};

for (const [link, status] of Object.entries(VIEWS)) {
  const [view] = link.split("?");

  test(`the downloads of ${view} are the files of queens render`, async () => {
    const page = await visit(link);
    await says(page, status);
    const json = await download(page, "JSON");
    for (const format of ["svg", "png", "html"]) {
      queens(`render - -o out.${format}`, json);
      const rendered = readFileSync(join(scratch, `out.${format}`));
      // Only the page knows from where a cube is seen.
      const file = (await download(page, format.toUpperCase())).toString("latin1");
      const unseen = file.replace(/"sight":\{"axis".*?"slice":\[.*?\]\}/, '"sight":null');
      assert.ok(rendered.toString("latin1") === unseen, format);
    }
    assert.match(
      (await download(page, "OBJ")).toString("latin1"),
      /^PK.*queens\.obj.*queens\.mtl/s,
    );
  });

  test(`${view} fits a phone, with its board in sight, in light and dark`, async () => {
    const page = await visit(link, { viewport: { width: 320, height: 640 } });
    await says(page, status);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await press(page, "JSON");
    const figure = await page.locator(".board, canvas").boundingBox();
    const control = await page.getByRole("button", { name: "JSON" }).boundingBox();
    assert.ok(figure.y >= 0 && figure.height > 200 && figure.y + figure.height <= control.y);
    assert.ok((await page.getByRole("status").boundingBox()).y >= 0);
    const brightness = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      return +paper.match(/\d+/)[0];
    };
    assert.ok((await brightness("dark")) < 64 && (await brightness("light")) > 192);
  });
}

test("a page whose scripts do not run says what it needs", async () => {
  const page = await visit("", { javaScriptEnabled: false });
  assert.match(await page.locator("main").innerText(), /JavaScript, and a web server/);
});

test("a damaged link opens what it can", async () => {
  const page = await visit("#nowhere?side=<i>&queens=1.1_9.9_x_1.1_0.2&solution=-4");
  await says(page, "1 of 8 queens");
});

test("a view is as it was left, and its link can be copied", async () => {
  const page = await visit("#square?side=6&queens=2.3", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await switchTo(page, "Triangle");
  await says(page, "At most 5 fit");
  await switchTo(page, "Square");
  await says(page, "1 of 6 queens");
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
});

/** As the page of release 0.1 wrote them, with what they show now and their first queen. */
const RELEASED_LINKS = [
  ["#square?side=6&list=all&solution=2&queens=1.3_2.6_3.2_4.5_5.1_6.4", "Solution 2 of 4", "1,3"],
  [
    "#square?side=4&list=all&plain=true&queens=1.2_2.4_3.1_4.3&added=2.4_3.1_4.3&blocked=1.1",
    "Completed with 3 more queens",
    "1,2",
  ],
  ["#triangle?side=4&list=unique&queens=2.1_3.3", "2 of 3 queens", "2,1"],
  ["#scores?queens=3&goal=minimize&solved=true&board=1", "Minimum score: 1.", "1,1"],
  [
    "#scores?queens=1&goal=maximize&at=1.1&rooks=2.3_3.2&separator=comma&board=1%2C2%2C3%0A4%2C5%2C6%0A7%2C8%2C9",
    "Score: 15,",
    "1,1",
  ],
  [
    "#cube?side=3&dim=3&list=all&yaw=33&pitch=20&zoom=1&show=layer&level=3&queen=2&queens=1.1.1_1.2.3",
    "2 queens, no attacks",
    "1,1,1",
  ],
];

test("links of the first release open as they did", async () => {
  const page = await visit("#triangle");
  for (const [link, status, queen] of RELEASED_LINKS) {
    await page.evaluate((hash) => (location.hash = hash), link);
    await says(page, status);
    assert.equal(`${(await placement(page)).queens[0]}`, queen, link);
    const now = new URLSearchParams((await address(page)).split("?")[1]);
    for (const [name, value] of new URLSearchParams(link.split("?")[1])) {
      assert.equal(now.get(name), value, link);
    }
  }
});

test("a long job names the command that does it", async () => {
  const page = await visit("#square?side=24");
  await page.clock.install();
  await press(page, "Count");
  await page.clock.fastForward(5000);
  await page.getByText("queens square complete FILE --count").waitFor();
  await shoot(page, "advice");
  const [board, advice] = await Promise.all(
    [".board", ".advice"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(board.y + board.height <= advice.y);
  await press(page, "Stop");
  await says(page, "The goal is 24");

  const scores = await visit(scoresLink(noisyBoard(60)));
  await says(scores, "60×60");
  await scores.clock.install();
  await press(scores, "Solve");
  await says(scores, "Solving");
  await scores.clock.fastForward(5000);
  await press(scores, "Stop");
  await says(scores, "Stopped");
  assert.ok(await scores.getByText("queens score FILE --queens 60").isVisible());
});

test("the library gives the page the answers of the commands that it names", async () => {
  const page = await visit("#triangle");
  const file = (board, given = []) => JSON.stringify({ board, queens: given });
  const square = file({ shape: "square", side: 11, blocked: [[2, 5]] }, [[1, 1]]);
  const scores = JSON.stringify({
    board: {
      shape: "square",
      side: 2,
      scores: [
        ["1", "9"],
        ["3", "4"],
      ],
    },
  });
  for (const task of [
    { task: "score", board: scores, queens: 0, rooks: 1, goal: "minimize", top: 3, from: 0 },
    { task: "complete", board: square, ask: "count" },
    { task: "complete", board: file({ shape: "square", side: 14 }), ask: "count" },
    { task: "complete-triangle", board: file({ shape: "triangle", side: 14 }), ask: "count" },
    { task: "count-square", side: 9, columns: 10, moves: "amazon", pieces: 5 },
    { task: "list-square", side: 8, unique: true },
    { task: "list-triangle", side: 7, unique: false },
    { task: "first-square", side: 32 },
    { task: "sample-square", side: 11, given: square, seed: 5 },
    { task: "sample-square", side: 32, seed: 5 },
    { task: "square-density", side: 16, samples: 100, seed: 5 },
    { task: "list-cube", side: 11, unique: "mirrors" },
    { task: "place-cube", side: 3, dim: 3, seconds: 60, seed: 1 },
    { task: "make-puzzle", kind: "regions", side: 6, seed: 1 },
  ]) {
    const command = commandFor(task);
    writeFileSync(join(scratch, "FILE"), task.board ?? task.given ?? "");
    const lines = queens(`${command.replace("queens ", "")} --json`)
      .trim()
      .split("\n");
    const expected = lines.map((line) => JSON.parse(line));
    const result = await page.evaluate(
      async (asked) => new (await import("./api.js")).Job().run(asked),
      task,
    );
    const gist = ({ count, queens: placed, board }) => ({ count, placed, board });
    if (Array.isArray(result.solutions)) {
      assert.deepEqual(
        result.solutions,
        expected.map((each) => each.queens),
        command,
      );
    } else assert.deepEqual([result].flat().map(gist), expected.map(gist), command);
  }
});
