// Python's memory once the package is imported. With it, a return visit compiles and imports nothing.

const CACHE = `${new URL("..", import.meta.url)} snapshot`;

/** Whether there is one, of whichever version. It is known before any download. */
export function anySnapshot() {
  return orNothing(() => caches.has(CACHE));
}

export class Snapshot {
  /** A snapshot fits only the very files that it was made from. @param {string} pyodide Its version. @param {ArrayBuffer} archive */
  constructor(pyodide, archive) {
    this.key = orNothing(async () => {
      const digest = new Uint32Array(await crypto.subtle.digest("SHA-256", archive));
      return new URL(`snapshot?${pyodide}-${digest.join("-")}`, import.meta.url).href;
    });
  }

  recall() {
    return orNothing(async () => {
      const kept = await caches.match((await this.key) ?? "", { cacheName: CACHE });
      return kept?.arrayBuffer();
    });
  }

  /** In place of any other. @param {() => Uint8Array} make It is called at once. */
  keep(make) {
    return orNothing(async () => {
      const content = new Response(/** @type {BufferSource} */ (make()));
      await caches.delete(CACHE);
      await (await caches.open(CACHE)).put((await this.key) ?? "", content);
    });
  }
}

/** Storage may be denied or full, which costs only time. @template T @param {() => Promise<T>} work */
function orNothing(work) {
  return work().catch(() => undefined);
}
