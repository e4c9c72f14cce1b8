// Runs the real server and a real browser. `QUEENS`, `CHROMIUM` and `FIREFOX` name their binaries.
// With `FROM_DISK` set, scripts and styles come from `src/`, so a change needs no build.
// With `SITE` set, the page is the static site in `dist/`, from a host that knows only files.
// `PATIENCE` is how many seconds any wait may take.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

const WEB = join(import.meta.dirname, "..");
const QUEENS = process.env.QUEENS ?? join(WEB, "../target/debug/queens");
const PATIENCE = +(process.env.PATIENCE ?? 60) * 1000;
const BROWSER = process.env.QUEENS_BROWSER ?? "chromium";
const BROWSERS = {
  chromium: () =>
    chromium.launch({
      args: ["--disable-gpu"],
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    }),
  // This channel speaks WebDriver BiDi, so it drives an unpatched Firefox. Playwright 1.66 sends it
  // a command that Firefox 153 lacks, which is why `package.json` holds Playwright back.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      downloadsPath: downloads,
      // That panel would take the keyboard from the page.
      firefoxUserPrefs: { "browser.download.alwaysOpenPanel": false },
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    }),
};

export const IS_SITE = Boolean(process.env.SITE);
export const ROOT = join(WEB, "..");
export const scratch = mkdtempSync(join(tmpdir(), "queens-web-"));
const downloads = mkdtempSync(join(scratch, "downloads-"));
let server, origin, browser;
const problems = [];

/** It has the site in a folder, and does not know the media type of WebAssembly. */
function staticHost() {
  const types = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
  };
  return createServer(({ url }, response) => {
    const file = join(WEB, new URL(url, origin).pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.setHeader("content-type", types[extname(file)] ?? "application/octet-stream");
    return response.end(readFileSync(file));
  }).listen(0, "127.0.0.1");
}

before(async () => {
  if (IS_SITE) {
    await once((server = staticHost()), "listening");
    origin = `http://127.0.0.1:${server.address().port}/dist/`;
  } else {
    server = spawn(QUEENS, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
    [origin] = await once(createInterface(server.stdout), "line");
  }
  browser = await BROWSERS[BROWSER]();
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  if (IS_SITE) server.close();
  else server.kill();
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the command, and returns its output. It throws unless the exit code is 0. */
export function queens(words, input) {
  return execFileSync(QUEENS, words.split(" "), { input, cwd: scratch, stdio: "pipe" }).toString();
}

/** Opens an address in a browser with no past. A script error or a foreign request fails the test. */
export async function visit(link, options = {}) {
  const url = new URL(link, origin);
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  if (process.env.FROM_DISK && !IS_SITE) {
    await context.route(/\.(js|css)$/, (route) =>
      route.fulfill({ path: join(WEB, "src", new URL(route.request().url()).pathname) }),
    );
  }
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    const isRefusal = /status of (400|429)/.test(message.text());
    if (message.type() === "error" && !isRefusal) problems.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== url.origin) problems.push(request.url());
  });
  await page.goto(url.href);
  return page;
}

export function press(page, name) {
  // A search by role is slow among the cells of a large board.
  return page.locator(`button:text-is("${name}")`).click();
}

export function click(page, cell) {
  return page.locator(`#cell-${cell.join("-")}`).click();
}

export async function drop(page, name, bytes) {
  await page.locator(".stage").evaluate(
    (stage, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      stage.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, bytes: [...bytes] },
  );
}

export function field(page, label) {
  return page.getByLabel(label, { exact: true });
}

/** The page's own address, which the driver's copy may lag behind. */
export function address(page) {
  return page.evaluate(() => location.href);
}

/** Presses Back, and waits until the page has opened that address. */
export function back(page) {
  return page.evaluate(
    () =>
      new Promise((resume) => {
        addEventListener("hashchange", () => resume(), { once: true });
        history.back();
      }),
  );
}

export function switchTo(page, name) {
  return page.locator("nav").getByRole("link", { name }).click();
}

/** Replaces a field's text. A number is typed, since Firefox sees no change in one that is filled in. */
export async function write(page, label, value) {
  if (typeof value !== "number") return field(page, label).fill(value);
  await field(page, label).press("Control+a");
  return page.keyboard.type(`${value}`);
}

export async function enter(page, label, value) {
  await write(page, label, value);
  await field(page, label).blur();
}

/** Waits for a text in the status line, and returns all of the line. */
export async function says(page, text) {
  const status = page.locator("[role=status]");
  try {
    return await status.filter({ hasText: text }).textContent();
  } catch {
    assert.fail(`wanted ${text}, but the page says: ${await status.textContent()}`);
  }
}

/** Waits for the number of completions. */
export function counts(page, text) {
  return page.locator(".count").getByText(text, { exact: true }).waitFor();
}

/** Firefox tells its driver of no download. It holds an empty file until the whole one is there. */
async function downloadInFirefox(page, name) {
  const old = readdirSync(downloads);
  await press(page, name);
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(20)) {
    const file = readdirSync(downloads).find(
      (each) => !old.includes(each) && !/\.part$/.test(each),
    );
    const bytes = file && readFileSync(join(downloads, file));
    if (bytes?.length) return bytes;
  }
  return assert.fail(`${name} downloads nothing`);
}

export async function download(page, name) {
  if (BROWSER === "firefox") return downloadInFirefox(page, name);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path());
}

/** What the page shows, as the command's JSON. */
export async function placement(page) {
  return JSON.parse(await download(page, "JSON"));
}

/** The verdict of `queens verify` on what the page shows. */
export async function verdict(page) {
  return queens("verify -", await download(page, "JSON"));
}

/** Opens a page's link afresh, checks that it has the same pieces, and returns the new page. */
export async function reopened(page, status) {
  await says(page, status);
  const other = await visit(await address(page));
  await says(other, status);
  assert.deepEqual(await placement(other), await placement(page));
  return other;
}

/** Waits until the canvas has been painted, and returns its pixels. */
export function canvasImage(page) {
  return page.locator("canvas").evaluate(async (canvas) => {
    await new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)));
    return canvas.toDataURL();
  });
}

/** The processor time that the server takes in the next half second, in ticks. Linux only. */
export async function serverLoad() {
  const ticks = () => +readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ")[13];
  const start = ticks();
  await sleep(500);
  return ticks() - start;
}

/** The best score of a board, by the command. */
export function bestScore(board, flags) {
  return JSON.parse(queens(`score - ${flags} --json`, board)).score;
}

/** A link to a board of scores. */
export function scoresLink(board, rest = {}) {
  return `#scores?${new URLSearchParams({ ...rest, board })}`;
}

/** The same board of scores for the same side, with no pattern that would help a solver. */
export function noisyBoard(side) {
  let state = side;
  const next = () => (state = (state * 48271) % 2147483647) % 1000;
  return Array.from({ length: side }, () => Array.from({ length: side }, next).join(" ")).join(
    "\n",
  );
}

/** With `SCREENSHOTS` set to a folder, leaves a picture of the page there. */
export async function shoot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
