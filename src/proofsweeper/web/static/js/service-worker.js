// Keeps an exported site for use with no network. The export puts `SITE` in front of this.
// One version is kept whole in one cache, and a page gets all its files from that.

/** @typedef {{version: string, files: Record<string, string>, engine: string[]}} Site */

const worker = /** @type {any} */ (self);
/** `files` has each one's digest. `engine` is those of Pyodide, if another host serves them. @type {Site} */
const { version, files, engine } = worker.SITE;
const ROOT = worker.registration.scope;
const VERSIONS = `${ROOT} site`;
const ENGINE = `${ROOT} engine`;
const SHARED = `${ROOT} shared`;
const OWN = `${VERSIONS} ${version}`;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(hear(event.data)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  const address = url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const isOwn = address.startsWith(ROOT) && address.slice(ROOT.length) in files;
  if (method === "POST" && address === `${ROOT}share`) event.respondWith(receive(event.request));
  else if (method === "GET" && isOwn) event.respondWith(answer(event.request, address, OWN));
  else if (engine.includes(address)) event.respondWith(answer(event.request, address, ENGINE));
});

/** A file that is missing, or of another export, fails the whole, and the old version stays. */
async function install() {
  const fetched = Object.entries(files).map(async ([name, integrity]) => {
    const get = (/** @type {RequestCache} */ cache) => fetch(ROOT + name, { integrity, cache });
    const response = await get("default").catch(() => get("reload"));
    return { name, content: new Response(await response.blob(), { headers: response.headers }) };
  });
  const all = await Promise.all(fetched);
  const cache = await caches.open(OWN);
  await Promise.all(all.map(({ name, content }) => cache.put(ROOT + name, content)));
  if (await caches.has(ENGINE)) await keepEngine();
}

async function activate() {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(`${VERSIONS} `) && name !== OWN,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  if (await caches.has(ENGINE)) {
    const cache = await caches.open(ENGINE);
    for (const { url } of await cache.keys()) if (!engine.includes(url)) await cache.delete(url);
  }
  await worker.clients.claim();
}

/** @param {"keep the engine" | "take over" | "take over if alone"} wish */
async function hear(wish) {
  if (wish === "keep the engine") return keepEngine();
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const own = pages.filter((/** @type {{url: string}} */ page) => page.url.startsWith(ROOT));
  if (wish === "take over" || own.length <= 1) await worker.skipWaiting();
}

async function keepEngine() {
  if (!engine.length) return;
  const cache = await caches.open(ENGINE);
  const kept = (await cache.keys()).map(({ url }) => url);
  await cache.addAll(engine.filter((url) => !kept.includes(url)));
}

/** @param {Request} request @param {string} address @param {string} cacheName */
async function answer(request, address, cacheName) {
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}

/** What another app has shared waits in a cache, until the analyser takes it. @param {Request} request */
async function receive(request) {
  const form = await request.formData();
  const parts = ["file", "text", "url"].map((name) => form.get(name));
  const content = parts.find((part) => (part instanceof Blob ? part.size : part));
  if (content) await (await caches.open(SHARED)).put(`${ROOT}share`, new Response(content));
  return Response.redirect(`${ROOT}#/analyze/shared`, 303);
}
