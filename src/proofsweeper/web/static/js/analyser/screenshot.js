// A picture on its way to Python. The browser decodes it, since Pyodide cannot.

import { h } from "../dom.js";

/** As in pictures/pixels.py. */
const MOST_PIXELS = 16_000_000;
/** What fits in one request, as base64. */
const MOST_CHARACTERS = 7_500_000;
const KEPT_PIXELS = 1_500_000;
const ANSWERS = "proofsweeper-looks";

/** What the player has said of looks, as pictures/answers.py writes it. */
export function keptAnswers() {
  try {
    return localStorage.getItem(ANSWERS) ?? "";
  } catch {
    return "";
  }
}

/** Where storage is denied or full, they hold for the picture in hand. @param {string} answers */
export function keepAnswers(answers) {
  try {
    localStorage.setItem(ANSWERS, answers);
  } catch {}
}

/**
 * What a reading changes in a draft. Cells that were set by hand stay, unless it reads them anew.
 * @param {Draft} draft
 * @param {Reading} reading
 * @returns {Partial<Draft>}
 */
export function withReading(draft, reading) {
  const [old, { mines, cropped }] = [draft.reading, saidOf(draft)];
  const rows = reading.rows.map((symbols, row) =>
    symbols.map((symbol, col) => {
      return (symbol === old?.rows[row]?.[col] && draft.rows?.[row]?.[col]) || symbol;
    }),
  );
  const isChecked = (cell = "") => old?.unsure.includes(cell) && !draft.unsure.includes(cell);
  return {
    reading,
    rows,
    unsure: reading.unsure.filter((cell) => !isChecked(cell)),
    cropped: [...cropped, ...reading.cropped],
    mines: mines || (reading.total_misfits ? "unknown" : ""),
  };
}

/** What the player said of a picture, without what its reading added. @param {Draft} draft */
export function saidOf({ reading, rules, mines, cropped }) {
  return {
    rules,
    mines: reading?.total_misfits && mines === "unknown" ? "" : mines,
    cropped: cropped.filter((side) => !reading?.cropped.includes(side)),
  };
}

/** @param {File} file */
export function isPicture(file) {
  return (
    file.type.startsWith("image/") || /\.(png|jpe?g|webp|gif|bmp|avif|tiff?)$/i.test(file.name)
  );
}

/** @param {File} file @returns {Promise<Shot>} */
export async function decode(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(
      "this picture is damaged, or of a kind that this browser cannot open; save it as a PNG",
    );
  });
  if (image.width * image.height > MOST_PIXELS) {
    const size = `${image.width}x${image.height}`;
    throw new Error(
      `this picture has ${size} pixels, and the limit is ${MOST_PIXELS / 1e6} million; crop it to the board`,
    );
  }
  // Only a noisy picture packs so badly that it has to be shrunk.
  for (let scale = 1; ; scale *= 0.7) {
    const canvas = copy(image, [0, 0, image.width, image.height], scale);
    const rgb = await packed(canvas);
    if (rgb.length <= MOST_CHARACTERS) {
      return { canvas, cuts: [], pixels: { width: canvas.width, height: canvas.height, rgb } };
    }
  }
}

/** @param {HTMLCanvasElement} canvas @param {Box} box */
export function cutOut(canvas, box) {
  const scale = Math.min(1, Math.sqrt(KEPT_PIXELS / (box[2] * box[3])));
  return copy(canvas, box, scale).toDataURL("image/jpeg", 0.85);
}

/** On white, where it is transparent. @param {CanvasImageSource} image @param {Box} box @param {number} scale */
function copy(image, box, scale) {
  const side = (length = 0) => Math.max(1, Math.round(length * scale));
  const canvas = h("canvas", { width: side(box[2]), height: side(box[3]) });
  const context = contextOf(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, ...box, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw a picture of that size");
  return context;
}

/** Red, green and blue for each pixel, deflated, as base64. @param {HTMLCanvasElement} canvas @returns {Promise<string>} */
async function packed(canvas) {
  const { data } = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
  const rgb = new Uint8Array((data.length / 4) * 3);
  for (let to = 0; to < rgb.length; to++) rgb[to] = data[to + Math.floor(to / 3)] ?? 0;
  const stream = new Blob([rgb]).stream().pipeThrough(new CompressionStream("deflate"));
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(stream).blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result).replace(/^[^,]*,/, "");
}
