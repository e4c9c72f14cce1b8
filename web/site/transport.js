// Answers the routes of `queens serve` in this browser, each request in a worker of its own.
//
// Without shared memory, which needs special headers, a busy worker hears nothing. So Stop ends the
// worker, and what it has reported stands.

/** @typedef {{ bytes?: Uint8Array<ArrayBuffer>, refusal?: string, status?: number, isSmall?: boolean }} Message */

/**
 * `queens.wasm` searches. `files.wasm` draws pictures and reads workbooks, which few visits need.
 * @type {Map<string, Promise<WebAssembly.Module>>}
 */
const modules = new Map();
/** @type {Worker[]} */
const idle = [];
/**
 * What stops each search, by the route that asks for that.
 * @type {Map<string, () => void>}
 */
const stops = new Map();
let started = 0;

/** @param {string} name */
async function compile(name) {
  // Compiling while it downloads would need the host to know its media type.
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {(route: object, bytes: ArrayBuffer) => Promise<WebAssembly.Module>} */
function moduleFor(route, bytes) {
  // A ZIP archive, or the compound file of an older Excel.
  const isWorkbook = ["80,75,3,4", "208,207,17,224"].includes(
    new Uint8Array(bytes.slice(0, 4)).join(),
  );
  const name = "render" in route || isWorkbook ? "files.wasm" : "queens.wasm";
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}

/**
 * Gives a request to a worker, and returns what ends it. Only the last message has no bytes.
 * @type {(route: object, body: BodyInit | null, hear: (message: Message) => void) => () => void}
 */
function start(route, body, hear) {
  /** @type {Worker | undefined} */
  let worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @param {Message} message */
  const pass = (message) => {
    if (!worker) return;
    // A worker may keep its memory for long.
    if (message.isSmall) idle.push(worker);
    else if (!message.bytes) worker.terminate();
    if (!message.bytes) worker = undefined;
    hear(message);
  };
  /** @param {string} cause */
  const fail = (cause) => pass({ refusal: `the solver does not load: ${cause}`, status: 503 });
  worker.onmessage = ({ data }) => pass(data);
  worker.onerror = () => fail("its worker does not start");
  const post = async () => {
    const bytes = await new Response(body).arrayBuffer();
    const module = await moduleFor(route, bytes);
    worker?.postMessage({ module, route, bytes }, [bytes]);
  };
  post().catch((error) => fail(error.message));
  return () => {
    worker?.terminate();
    worker = undefined;
  };
}

/** @type {(body: BodyInit | null, signal?: AbortSignal) => Response} */
function search(body, signal) {
  const job = started++;
  const stopRoute = `jobs/${job}/stop`;
  /** @param {object} line */
  const encoded = (line) => new TextEncoder().encode(`${JSON.stringify(line)}\n`);
  const lines = new ReadableStream({
    start(stream) {
      /** @param {object} [line] */
      const finish = (line) => {
        if (!stops.delete(stopRoute)) return;
        end();
        if (line) stream.enqueue(encoded(line));
        stream.close();
      };
      const end = start({ jobs: {} }, body, ({ bytes, refusal }) =>
        bytes ? stream.enqueue(bytes) : finish(refusal ? { error: refusal } : undefined),
      );
      stops.set(stopRoute, () => finish({ status: "stopped" }));
      signal?.addEventListener("abort", () => finish());
      stream.enqueue(encoded({ job }));
    },
  });
  return new Response(lines);
}

/** @type {(route: string, body: BodyInit | null, signal?: AbortSignal) => Promise<Response>} */
export async function send(route, body, signal) {
  const { pathname, searchParams } = new URL(route, location.origin);
  const [, kind, rest] = pathname.split("/");
  if (route === "jobs") return search(body, signal);
  if (kind === "jobs") return (stops.get(route)?.(), new Response());
  return new Promise((resolve) =>
    start({ [kind]: rest ?? Object.fromEntries(searchParams) }, body, (message) =>
      resolve(new Response(message.bytes ?? message.refusal, { status: message.status })),
    ),
  );
}
