// If a module of the page is missing or cut short, none of the others runs to say so.

/** @param {string} address @param {string} fault */
function nameTheFile(address, fault) {
  const waiting = document.querySelector("main > .waiting");
  const file = decodeURI(address.replace(new URL(".", location.href).href, ""));
  waiting?.replaceChildren(`This site is damaged: ${file} ${fault}. Export or install it again.`);
}

addEventListener(
  "error",
  (/** @type {Event} */ event) => {
    if (event instanceof ErrorEvent) return nameTheFile(event.filename, "cannot be read");
    if (!(event.target instanceof HTMLScriptElement)) return;
    // The browser blames the first module, whichever of its imports is the one that failed.
    const fetches = /** @type {PerformanceResourceTiming[]} */ (
      performance.getEntriesByType("resource")
    );
    const failed = fetches.find((each) => each.responseStatus >= 400 && each.name.endsWith(".js"));
    nameTheFile(failed?.name ?? event.target.src, "could not be fetched");
  },
  { capture: true },
);
