// Runs the package in Pyodide. The first message says where that is; each later one is a request.

import { loadKernel } from "./kernel.js";
import { anySnapshot, Snapshot } from "./snapshot.js";

const ARCHIVE = "/proofsweeper.zip";
const IMPORT = `
import sys
sys.path.insert(0, "${ARCHIVE}")
import proofsweeper.web.api.extras, proofsweeper.web.wasm_kernel
`;
/** The last line is its value. */
const READ_KERNEL = `
import zipimport
try:
    kernel = zipimport.zipimporter("${ARCHIVE}").get_data("kernel.wasm")
except OSError:
    kernel = None
kernel
`;

const plainFetch = fetch;
let bytes = 0;

/** A Python traceback ends with its cause. @param {unknown} error */
function lastLine(error) {
  return (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);
}

/** Pyodide would hang on a file that is cut short, or blame another. @param {Response} response */
async function checkWhole(response) {
  const { url } = response;
  try {
    if (url.endsWith(".json")) await response.json();
    if (url.endsWith(".wasm") && !WebAssembly.validate(await response.arrayBuffer())) throw url;
    // A zip file ends with its directory, whose last record has 22 bytes and begins with this.
    if (url.endsWith(".zip")) {
      const end = await (await response.blob()).slice(-22, -18).text();
      if (end !== "PK\x05\x06") throw url;
    }
  } catch {
    throw new Error(`${url} is damaged`);
  }
}

/**
 * Pyodide reports neither its progress nor a download that fails, so its fetches go through this.
 * @type {typeof fetch}
 */
async function watchedFetch(resource, options) {
  try {
    const response = await plainFetch(resource, options);
    if (!response.ok) throw new Error(`HTTP ${response.status} for ${response.url}`);
    await response.clone().body?.pipeTo(
      new WritableStream({
        write(chunk) {
          bytes += chunk.length;
          postMessage({ bytes });
        },
      }),
    );
    await checkWhole(response.clone());
    // Some plain servers do not know the type that WebAssembly insists on.
    const headers = { "Content-Type": "application/wasm" };
    return response.url.endsWith(".wasm") ? new Response(response.body, { headers }) : response;
  } catch (error) {
    postMessage({ failed: lastLine(error) });
    throw error;
  }
}

/** A site that was exported without the toolchain has none. @param {import("pyodide").PyodideAPI} python */
async function installKernel(python) {
  const code = python.runPython(READ_KERNEL);
  if (!code) return;
  const call = await loadKernel(code.toJs());
  /** @param {import("pyodide/ffi").PyProxy} request */
  const fromPython = (request) => python.toPy(call(request.toJs()));
  python.pyimport("proofsweeper.web.wasm_kernel").install(fromPython);
}

/** @param {{pyodide: string, extras: string}} where @returns {Promise<(request: string) => string>} */
async function start({ pyodide, extras }) {
  globalThis.fetch = watchedFetch;
  /** @type {typeof import("pyodide")} */
  const { loadPyodide, version } = await import(`${pyodide}pyodide.mjs`);
  const download = fetch(new URL("../proofsweeper.zip", import.meta.url));
  const afresh = () => loadPyodide({ indexURL: pyodide, _makeSnapshot: true });
  const first = (await anySnapshot()) ? null : afresh();
  const archive = await (await download).arrayBuffer();
  const snapshot = new Snapshot(version, archive);
  const memory = !first && (await snapshot.recall());
  const restored =
    memory && (await loadPyodide({ indexURL: pyodide, _loadSnapshot: memory }).catch(() => {}));
  const python = restored || (await (first ?? afresh()));
  python.FS.writeFile(ARCHIVE, new Uint8Array(archive));
  if (!restored) {
    python.runPython(IMPORT);
    // Python must hold nothing of JavaScript's yet, so the kernel comes after.
    snapshot.keep(() => python.makeMemorySnapshot());
  }
  await installKernel(python);
  return python.pyimport("proofsweeper.web.api.extras").unpack(extras);
}

self.onmessage = async (first) => {
  try {
    const api = await start(first.data);
    self.onmessage = (request) => {
      try {
        postMessage(api(request.data));
      } catch (error) {
        postMessage(JSON.stringify({ error: `Python failed: ${lastLine(error)}` }));
      }
    };
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: lastLine(error) });
  }
};
