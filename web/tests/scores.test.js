import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { compare, sum } from "../src/decimal.js";
import {
  IS_SITE,
  ROOT,
  address,
  back,
  bestScore,
  download,
  drop,
  enter,
  field,
  noisyBoard,
  placement,
  press,
  queens,
  reopened,
  says,
  scoresLink,
  serverLoad,
  shoot,
  switchTo,
  verdict,
  visit,
} from "./support.js";

const textBox = (page) => field(page, "Scores");

test("a typed board is solved, and its best score meets its bound", async () => {
  const [page, board] = [await visit("#scores"), noisyBoard(14)];
  await enter(page, "Scores", board);
  await says(page, "14×14");
  await enter(page, "Queens", 9);
  await page.getByLabel("Goal").selectOption("minimize");
  await press(page, "Solve");
  const score = bestScore(board, "--queens 9 --minimize");
  await says(page, `Minimum score: ${score}.`);
  assert.equal(await page.locator("figcaption").textContent(), `Best ${score} Bound ${score}`);
  assert.match(await verdict(page), /^legal: 9 queens and 5 rooks.* confirmed/);
  await reopened(page, `Minimum score: ${score}.`);
});

test("a dropped or opened file is read as the command reads it", async () => {
  const page = await visit("#scores?queens=2");
  const table = readFileSync(join(ROOT, "examples/scores.csv"));
  await drop(page, "scores.csv", Buffer.from(`\ufeff${table}`, "utf16le"));
  await says(page, "Read the 5×5");
  await press(page, "Solve");
  await says(page, `Maximum score: ${bestScore(table, "--queens 2")}.`);

  const workbook = join(ROOT, "tests/data/scores.xlsx");
  await page.locator("[type=file]").setInputFiles(workbook);
  await says(page, "Read the 3×3");
  await enter(page, "Queens", 0);
  await press(page, "Solve");
  await says(page, "Maximum");
  const expected = JSON.parse(queens("score - --queens 0 --json", readFileSync(workbook)));
  const shown = await placement(page);
  assert.deepEqual([shown.board, shown.score], [expected.board, expected.score]);
});

test("a mistake names its place, keeps the input, and is shown as text", async () => {
  const page = await visit("#scores");
  const typed = "1 2 3\n4 <i>x</i> 6\n7 8 9";
  await enter(page, "Scores", typed);
  assert.match(await says(page, "<i>x</i>"), /line 2/);
  await drop(page, "<i>.csv", Buffer.from("1,2,3\n4\n5,6,7"));
  assert.match(await says(page, "Error: <i>.csv"), /has 1 score, but/);
  assert.equal(await page.locator("i").count(), 0);
  await back(page);
  assert.equal(await textBox(page).inputValue(), typed);
});

test("scores add up and compare exactly", () => {
  assert.equal(sum(["0.1", "0.2", "9007199254740993"]), "9007199254740993.3");
  assert.equal(sum(["-0.25", "0.2"]), "-0.05");
  assert.equal(sum(["99.5", "0.5"]), "100");
  assert.equal(sum(["-3", "3"]), "0");
  assert.equal(compare("9007199254740993", "9007199254740992.5"), 1);
  assert.equal(compare("-0.25", "-0.2"), -1);
  assert.equal(compare("1.50", "1.5"), 0);
});

test("closing the page stops its search", { skip: IS_SITE }, async () => {
  const page = await visit(scoresLink(noisyBoard(80), { solved: true }));
  await page.getByText(/^Best \d+$/).waitFor();
  while ((await serverLoad()) === 0) assert.ok(await page.getByRole("progressbar").isVisible());
  await page.close();
  for (let waits = 0; (await serverLoad()) > 0; waits++) assert.ok(waits < 120, "it still runs");
});

test("reading options stay in view, and end with their board", async () => {
  const page = await visit("#scores?queens=0&headings=both&board=0+1+2%0A1+5+6%0A2+7+8");
  const headings = page.getByLabel("Headings");
  await says(page, "2×2");
  await page.locator("summary").click();
  assert.ok(await headings.isVisible());
  await textBox(page).press("Control+End");
  await textBox(page).press("0");
  await press(page, "Solve");
  await says(page, "Maximum score: 85.");

  await drop(page, "plain.csv", Buffer.from("9,1,1\n1,2,3\n5,6,7"));
  await says(page, "3×3");
  await headings.selectOption("both");
  await says(page, "2×2");
  await enter(page, "Scores", noisyBoard(4));
  await says(page, "4×4");

  await enter(page, "Scores", ",a,b\nc,1,2\nd,3,5");
  const news = await says(page, "2×2 board, ");
  await press(page, "Solve");
  await says(page, "Maximum score: 6.");
  assert.equal(await page.locator(".note:visible").textContent(), news);
});

test("a typed board outlasts a change of view, Random and a file", async () => {
  const [page, typed] = [await visit("#scores"), "1 2\n3 4"];
  await says(page, "8×8");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await textBox(page).fill(typed);
  await switchTo(page, "Square");
  await says(page, "The goal is 8");
  await page.clock.runFor(1000);
  await page.clock.resume();
  await press(page, "Next");
  await says(page, "Solution 1");
  assert.match(page.url(), /#square.*solution=1/);
  await switchTo(page, "Scores");
  await says(page, "2×2");
  for (const replace of [
    () => enter(page, "of side", 3).then(() => press(page, "Random")),
    () => drop(page, "other.txt", Buffer.from(noisyBoard(3))),
  ]) {
    await replace();
    await says(page, "3×3");
    await back(page);
    await says(page, "2×2");
    assert.equal(await textBox(page).inputValue(), typed);
  }
});

test("the chosen queens outlast a smaller board, which may have no solution", async () => {
  const page = await visit("#scores?queens=3&board=1+2%0A3+4");
  await press(page, "Solve");
  await says(page, "No solution exists. This side takes only 2 of the 3 queens.");
  const answer = JSON.parse(queens("score - --queens 2 --json", "1 2\n3 4"));
  delete answer.nodes;
  assert.deepEqual(await placement(page), answer);
  assert.match(`${await download(page, "SVG")}`, /square of side 2/);
  await enter(page, "Scores", noisyBoard(5));
  await says(page, "5×5");
  assert.equal(await page.getByLabel("Queens", { exact: true }).inputValue(), "3");
});

test("a board too long for a link outlasts a change of view", async () => {
  const page = await visit("#scores");
  // A comma takes three characters of a link.
  const text = `1,2${",".repeat(170_000)}\n3,4${",".repeat(170_000)}`;
  await enter(page, "Scores", text);
  await switchTo(page, "Square");
  await says(page, "The goal is 8");
  await switchTo(page, "Scores");
  await says(page, "2×2");
  assert.ok((await textBox(page).inputValue()) === text);
  await press(page, "Copy link");
  await says(page, "too much for a link");
});

test("a workbook with several sheets waits for one to be chosen", async () => {
  const page = await visit("#scores?queens=0&solved=true");
  await says(page, "Maximum score");
  await page.locator("[type=file]").setInputFiles(join(ROOT, "tests/data/two-sheets.xlsx"));
  const [, sheet] = (await says(page, "choose with “Sheet”")).match(/sheets \(\W*([^,"'`]+)/);
  assert.equal(await textBox(page).inputValue(), "");
  await enter(page, "Sheet", sheet);
  await says(page, "Read the");
});

test("a large board has row and column numbers", async () => {
  const page = await visit(scoresLink(noisyBoard(60)));
  await says(page, "60×60");
  const numbers = await page.locator(".headings text").allTextContents();
  assert.deepEqual([numbers.length, numbers[0], numbers.at(-1)], [24, "5", "60"]);
});

test("the best placements are stepped through, as the command ranks them", async () => {
  const board = noisyBoard(7);
  const page = await visit(scoresLink(board, { queens: 2 }));
  await says(page, "7×7");
  await enter(page, "Rooks", 3);
  await enter(page, "How many", 4);
  const lines = queens("score - --queens 2 --rooks 3 --top 4 --json", board).trim().split("\n");
  for (const [index, { score }] of lines.map((line) => JSON.parse(line)).entries()) {
    await press(page, "Next");
    await says(page, `Best placement ${index + 1} of 4. Score: ${score}.`);
  }
  assert.match(await verdict(page), /^legal: 2 queens and 3 rooks.* confirmed/);
  await reopened(page, "Best placement 4 of 4.");
  await press(page, "Solve");
  await says(page, `Maximum score: ${JSON.parse(lines[0]).score}.`);
  await back(page);
  await says(page, "Best placement 4 of 4.");
});

test("a search that is too slow to stop leaves its best so far", { skip: IS_SITE }, async () => {
  const page = await visit(scoresLink("1 9\n3 4", { queens: 0 }));
  const pieces = {
    queens: [],
    rooks: [
      [1, 1],
      [2, 2],
    ],
  };
  const lines = [
    { progress: { seconds: 1, best: "5", bound: "13", pieces } },
    { error: "stopped before there was an answer to show", status: "stopped" },
  ];
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  await page.route("**/api/jobs", (route) => route.fulfill({ body }));
  await press(page, "Solve");
  await says(page, "Stopped. Best so far: 5. Nothing beats 13.");
});

const fields = (page) =>
  Promise.all(["Queens", "Rooks", "Goal"].map((label) => field(page, label).inputValue()));

test("typed numbers of pieces stay, and those of a file or a paste fill the fields", async () => {
  const page = await visit("#scores");
  await says(page, "8×8");
  await enter(page, "Rooks", 0);
  await enter(page, "Queens", 3);
  await press(page, "Solve");
  await says(page, "Maximum");
  assert.match(await verdict(page), /^legal: 3 queens on/);
  await enter(page, "Rooks", 7);
  await says(page, "takes only 5 of the 7 rooks");
  assert.deepEqual(await fields(page), ["3", "7", "maximize"]);

  await drop(
    page,
    "answer.json",
    Buffer.from(queens("score - --queens 2 --rooks 1 --minimize --json", noisyBoard(5))),
  );
  await says(page, "5×5");
  assert.deepEqual(await fields(page), ["2", "1", "minimize"]);
  await enter(page, "Scores", `1 3\n${noisyBoard(4)}`);
  await says(page, "4×4");
  assert.deepEqual(await fields(page), ["1", "3", "minimize"]);
  await enter(page, "Queens", 2);
  await textBox(page).press("Control+End");
  await textBox(page).press("0");
  await says(page, "4×4");
  assert.deepEqual(await fields(await reopened(page, "4×4")), ["2", "3", "minimize"]);
});

test("a file's numbers of pieces go with that file", async () => {
  const page = await visit("#scores");
  await says(page, "8×8");
  await drop(page, "stated.txt", Buffer.from(`2 1\n${noisyBoard(4)}`));
  await says(page, "4×4");
  await drop(page, "plain.txt", Buffer.from(noisyBoard(5)));
  await says(page, "5×5");
  assert.deepEqual(await fields(page), ["5", "0", "maximize"]);
});

test("Solve tries again after a request did not get through", async () => {
  const page = await visit("#triangle?side=32");
  const route = IS_SITE ? "**/queens.wasm" : "**/api/scores*";
  await page.route(
    route,
    (request) => request.fulfill({ status: 429, body: "4 jobs are running" }),
    { times: 1 },
  );
  await switchTo(page, "Scores");
  await says(page, IS_SITE ? "the solver does not load" : "4 jobs");
  await press(page, "Solve");
  await says(page, "Maximum score");
});

test("a ranking tells its ties and its best, and follows How many at once", async () => {
  const page = await visit(scoresLink(Array(8).fill("1 1 1 1 1 1 1 1").join("\n")));
  await says(page, "8×8");
  await enter(page, "Number of the solution", 7);
  await says(page, "7 of 10. Score: 8. 92 placements tie for the best score.");
  await enter(page, "How many", 3);
  await says(page, "3 of 3.");
  const other = await reopened(page, "Best placement 3 of 3.");
  assert.equal(await other.locator("figcaption").textContent(), "Best 8 Bound 8");
});

test("a stopped ranking and its link tell the score that is on show", async () => {
  const page = await visit(scoresLink(noisyBoard(70)));
  await says(page, "70×70");
  await press(page, "Next");
  await page.getByText(/^Best \d+$/).waitFor();
  await press(page, "Stop");
  await says(page, "Stopped");
  const other = await visit(await address(page));
  const [, score] = (await says(other, "with no proof")).match(/Score: (\d+)/);
  await other.getByText(`Best ${score}`, { exact: true }).waitFor();
});

test("Back to a workbook that was refused does not show the sample board", async () => {
  const page = await visit(scoresLink("1 2\n3 4"));
  await says(page, "2×2");
  await drop(page, "broken.xlsx", Buffer.from("PK\x03\x04\0\0"));
  await says(page, "broken.xlsx");
  await drop(page, "good.csv", Buffer.from("1,2,3\n4,5,6\n7,8,9\n"));
  await says(page, "3×3");
  await back(page);
  await says(page, "it is empty");
});

test("Back returns to a pasted board that was not solved", async () => {
  const page = await visit("#scores");
  for (const side of [3, 4]) {
    await enter(page, "Scores", noisyBoard(side));
    await says(page, `${side}×${side}`);
  }
  await back(page);
  await says(page, "3×3");
});

test("a phone shows all of a long error", async () => {
  const page = await visit("#scores", { viewport: { width: 375, height: 667 } });
  await drop(page, `${"a long name ".repeat(12)}.csv`, Buffer.from("1,2,3\n4\n5,6,7"));
  await says(page, "Error");
  await shoot(page, "long-error");
  const isSeen = await page.getByRole("status").evaluate((status) => {
    const { x, top, bottom } = status.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => document.elementFromPoint(x + 9, y) === status);
  });
  assert.ok(isSeen);
});
