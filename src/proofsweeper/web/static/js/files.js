// Files in and out: choosing, dropping and downloading.

import { button, h } from "./dom.js";

/** As base64 this still fits in one request. */
const MOST_MEGABYTES = 5;

/** A file's bytes as base64. Python works out their encoding. @param {File} file */
export async function encode(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`this file is larger than the limit of ${MOST_MEGABYTES} MB`);
  }
  return toBase64(new Uint8Array(await file.arrayBuffer()));
}

/** What `encode` would give for a file of this text. @param {string} text */
export function encodeText(text) {
  return toBase64(new TextEncoder().encode(text));
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text @param {(file: File) => void} take */
export function chooser(text, take) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  });
  return button(text, () => input.click());
}

/** Take a file that is dropped anywhere. @param {(file: File) => void} take @param {AbortSignal} signal */
export function acceptDrops(take, signal) {
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, onDrag, { signal });
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
