// The way to Python: the local server, or else Pyodide in a worker. The page cannot tell which.

import { keepEngine } from "./app.js";

/** @typedef {(request: string, signal?: AbortSignal) => Promise<string>} Send */
/** @typedef {{request: string, signal?: AbortSignal, resolve: (answer: string) => void, reject: (why: unknown) => void}} Job */
/** @typedef {(share: number) => void} Progress */

/** Pyodide never reports some of its failures, so this much silence counts as one. */
const SILENCE_MS = 90_000;
/** How long Pyodide may work on a request that nobody waits for, before it is started afresh. */
const GRACE_MS = 3000;
/** The server sends a tab's requests to the Python that has its game. */
const TAB = { "Proofsweeper-Tab": Math.random().toString(36).slice(2) };

/** @type {Promise<Send> | undefined} */
let connection;
/** @type {Progress} */
let report = () => {};

/** Python no longer has the game that was named. Its link can make it again. */
export class GameGone extends Error {}

/** @param {string} name */
export async function fetchJson(name) {
  const response = await fetch(name, { headers: TAB }).catch(() => {
    throw new Error(`${name} could not be fetched`);
  });
  if (!response.ok) throw new Error(`${name} could not be fetched (HTTP ${response.status})`);
  const content = await response.json().catch(() => {
    throw new Error(`${name} is damaged; export the site again`);
  });
  if (content?.error) throw new Error(content.error);
  return content;
}

/** Settles once Python has loaded or failed to, and at once if it was never asked for. */
export function connected() {
  return Promise.resolve(connection);
}

/** Start Python, once. After a failure, the next call tries again. @param {Progress} [progress] */
export function connect(progress) {
  report = progress ?? report;
  connection ??= fetchJson("runtime.json")
    .then((runtime) => (runtime.pyodide ? startWorker(runtime) : post))
    .catch((error) => {
      connection = undefined;
      throw error;
    });
  return connection;
}

/**
 * @template {keyof Answers} Operation
 * @param {Operation} op
 * @param {object} fields
 * @param {AbortSignal} [signal] Says that nobody waits for the answer any more, so work may stop.
 * @returns {Promise<Answers[Operation]>}
 */
export async function ask(op, fields, signal) {
  const send = await connect();
  const answer = JSON.parse(await send(JSON.stringify({ op, ...fields }), signal));
  signal?.throwIfAborted();
  if (answer.error) throw new (answer.gone ? GameGone : Error)(answer.error);
  return answer;
}

/** @type {Send} */
async function post(body, signal) {
  const headers = { "Content-Type": "application/json", ...TAB };
  const response = await fetch("api", { method: "POST", headers, body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("the server does not answer; start it again, and your game will go on");
  });
  if (response.status >= 500) throw new Error("the server failed; its terminal says why");
  return response.text();
}

/** @param {Runtime} runtime @returns {Promise<Send>} */
function startWorker(runtime) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const pyodide = new URL(String(runtime.pyodide), document.baseURI).href;
  /** The worker answers in order. @type {Job[]} */
  const waiting = [];
  /** @type {Send} */
  const send = (request, signal) =>
    new Promise((resolve, reject) => {
      const job = { request, signal, resolve, reject };
      waiting.push(job);
      worker.postMessage(request);
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        setTimeout(() => waiting.includes(job) && startAfresh(), GRACE_MS);
      });
    });
  /** Nothing else can stop Python. Requests that are still wanted go to the new one. */
  const startAfresh = () => {
    worker.terminate();
    connection = undefined;
    report = () => {};
    for (const { request, signal, resolve, reject } of waiting.splice(0)) {
      if (!signal?.aborted)
        connect()
          .then((next) => next(request, signal))
          .then(resolve, reject);
    }
  };

  return new Promise((resolve, reject) => {
    let deadline = 0;
    /** @param {string} why */
    const fail = (why) => {
      clearTimeout(deadline);
      worker.terminate();
      reject(new Error(`Python could not be loaded (${why})`));
    };
    const wait = () => {
      clearTimeout(deadline);
      deadline = setTimeout(fail, SILENCE_MS, `nothing came from ${pyodide} for a long time`);
    };
    worker.onerror = () => fail("js/worker.js did not start");
    worker.onmessage = ({ data }) => {
      if (data.failed) return fail(data.failed);
      if (data.ready) {
        clearTimeout(deadline);
        worker.onerror = null;
        worker.onmessage = (answer) => waiting.shift()?.resolve(answer.data);
        keepEngine();
        return resolve(send);
      }
      wait();
      report(Math.min(1, data.bytes / runtime.bytes));
    };
    wait();
    report(0);
    worker.postMessage({ pyodide, extras: runtime.extras });
  });
}
