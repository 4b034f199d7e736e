// An exported site as an app: kept for use with no network, updated whole, and shared to.

import { button, h } from "./dom.js";

const ROOT = new URL(".", document.baseURI).href;
/** Only an export has a manifest, and only a secure page may have a service worker. */
const workers = document.querySelector("link[rel=manifest]") ? navigator.serviceWorker : undefined;

/** @param {Promise<unknown>} quiet Settles once the page has what it needs of the network. */
export async function keepOffline(quiet) {
  if (!workers) return;
  let isKept = Boolean(workers.controller);
  // Files of two versions must never meet in one page. Its games come through a reload.
  workers.addEventListener("controllerchange", () => {
    if (isKept) location.reload();
    isKept = true;
  });
  addEventListener("appinstalled", keepEngine);
  if (matchMedia("(display-mode: standalone)").matches) keepEngine();

  (await workers.getRegistration(ROOT))?.waiting?.postMessage("take over if alone");
  await quiet.catch(() => {});
  // A browser may refuse, as in a private window, and then the site only needs its network.
  const registration = await workers.register("service-worker.js").catch(() => {});
  if (!registration) return;
  const watch = () => {
    if (registration.waiting && workers.controller) offerUpdate(registration);
    registration.installing?.addEventListener("statechange", watch, { once: true });
  };
  registration.addEventListener("updatefound", watch);
  watch();
}

/** Pyodide is large, so a visitor who only looks is not made to download it from its CDN. */
export async function keepEngine() {
  (await workers?.ready)?.active?.postMessage("keep the engine");
}

/** What another app has shared with this one. It is given only once. */
export async function takeShared() {
  const cache = await globalThis.caches?.open(`${ROOT} shared`);
  const content = await (await cache?.match(`${ROOT}share`))?.blob();
  await cache?.delete(`${ROOT}share`);
  return content && new File([content], "shared", { type: content.type });
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  if (document.querySelector(".update")) return;
  const update = button("Update", () => registration.waiting?.postMessage("take over"), "primary");
  const later = button("Later", () => offer.remove());
  const attributes = { class: "update bar", "aria-label": "Update" };
  const offer = h("aside", attributes, "A new version is ready.", update, later);
  document.body.append(offer);
}
