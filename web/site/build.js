// Builds the static site into `web/dist`. It needs Rust's target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import binaryen from "binaryen";

const TARGET = "wasm32-unknown-unknown";
// Searches recurse once for each piece or decision.
const FLAGS = `-C target-feature=+simd128 -C link-arg=-zstack-size=${16 << 20} -C codegen-units=1`;
/** The most bytes, with gzip, of all files but the module that is fetched on demand. */
const LARGEST_DOWNLOAD = 1_500_000;

const root = join(import.meta.dirname, "../..");
const site = join(root, "web/dist");
const builds = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * A module, and the linker's map of it.
 * @type {(features: string) => { wasm: Buffer, map: string }}
 */
function compiled(features) {
  const [command, folder] = [`rustc --locked -p queens-worker --profile site`, `${TARGET}/site`];
  const map = join(builds, folder, `map-${features}`);
  const options = ["--target", TARGET, "--features", features, "--", `-Clink-arg=-Map=${map}`];
  execFileSync("cargo", [...command.split(" "), ...options], {
    cwd: root,
    env: { ...process.env, RUSTFLAGS: `${process.env.RUSTFLAGS ?? ""} ${FLAGS}` },
    stdio: "inherit",
  });
  return {
    wasm: readFileSync(join(builds, folder, "queens_worker.wasm")),
    map: readFileSync(map, "utf8"),
  };
}

/**
 * Outside workbooks all text is UTF-8 or UTF-16, but the linker cannot tell, and keeps the tables of
 * the Chinese, Japanese and Korean encodings. They are a tenth of the download, unless they are zeros.
 * @type {(module: { wasm: Buffer, map: string }) => Buffer}
 */
function withoutLegacyTables({ wasm, map }) {
  const module = binaryen.readBinary(wasm);
  const constants = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const place = wasm.indexOf(new Uint8Array(constants.data));
  if (place < 0) throw new Error("the module's constants are not in its file");
  const shift = place - constants.offset;
  // A line of the map has an address, a place in the file, a size and a symbol.
  const table = /^ *(\w+) +\w+ +(\w+) .*\(\.rodata\..*11encoding_rs4data\d+(?!\d|SINGLE_BYTE)/gm;
  for (const [, address, size] of map.matchAll(table)) {
    const start = parseInt(address, 16) + shift;
    wasm.fill(0, start, start + parseInt(size, 16));
  }
  return wasm;
}

/** @type {(wasm: Uint8Array) => Uint8Array} */
function shrunk(wasm) {
  const module = binaryen.readBinary(wasm);
  // Two libraries link wasm-bindgen, which exports a description of every function of JavaScript.
  for (let index = module.getNumExports(); index--;) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (!["answer", "memory"].includes(name)) module.removeExport(name);
  }
  // By name the copies of a generic function lie side by side, where gzip sees how alike they are.
  module.runPasses([
    "remove-unused-module-elements",
    "duplicate-function-elimination",
    "reorder-functions-by-name",
    "strip-debug",
  ]);
  return withoutCustomSections(module.emitBinary());
}

/**
 * After a header of 8 bytes, a section is its kind, its length in LEB128 and its content. Kind 0 is
 * for other tools.
 * @type {(wasm: Uint8Array) => Uint8Array}
 */
function withoutCustomSections(wasm) {
  const kept = [wasm.subarray(0, 8)];
  for (let start = 8, end; start < wasm.length; start = end) {
    const digits = wasm.subarray(start + 1).findIndex((byte) => byte < 128) + 1;
    const length = wasm
      .subarray(start + 1, start + 1 + digits)
      .reduceRight((high, byte) => high * 128 + (byte % 128), 0);
    end = start + 1 + digits + length;
    if (wasm[start] !== 0) kept.push(wasm.subarray(start, end));
  }
  return Buffer.concat(kept);
}

/** @type {(names: string[]) => number} */
function compressedSize(names) {
  const files = names.map((name) => join(site, name)).filter((file) => statSync(file).isFile());
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

rmSync(site, { recursive: true, force: true });
cpSync(join(root, "web/src"), site, { recursive: true });
for (const name of ["transport.js", "worker.js"]) {
  cpSync(join(import.meta.dirname, name), join(site, name));
}
writeFileSync(join(site, "queens.wasm"), shrunk(withoutLegacyTables(compiled(""))));
const download = compressedSize(readdirSync(site, { recursive: true }));
writeFileSync(join(site, "files.wasm"), shrunk(compiled("files").wasm));
console.log(
  `${site}: ${download} bytes with gzip, and ${compressedSize(["files.wasm"])} on demand`,
);
if (process.argv.includes("--check-size") && download > LARGEST_DOWNLOAD) {
  throw new Error(`the download must not exceed ${LARGEST_DOWNLOAD} bytes`);
}
