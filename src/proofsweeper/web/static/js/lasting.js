// What this browser remembers from one visit to the next.

/**
 * A value in local storage. It is read afresh each time, since another tab may have changed it.
 * Where storage is denied or full, it lasts as long as the tab.
 * @template {object} T
 * @param {string} name
 * @param {T} fresh
 */
export function lasting(name, fresh) {
  const key = `proofsweeper-${name}`;
  /** @type {T | null} */
  let unsaved = null;

  /** @returns {T} */
  function read() {
    try {
      return (
        unsaved ?? { ...structuredClone(fresh), ...JSON.parse(localStorage.getItem(key) ?? "{}") }
      );
    } catch {
      return structuredClone(fresh);
    }
  }

  /** Returns whether it was stored. @param {(value: T) => void} edit */
  function change(edit) {
    unsaved = read();
    edit(unsaved);
    try {
      localStorage.setItem(key, JSON.stringify(unsaved));
      unsaved = null;
    } catch {}
    return unsaved === null;
  }

  return { read, change };
}
