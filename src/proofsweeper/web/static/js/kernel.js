// Runs the WebAssembly build of the kernel. A request and its answer are the bytes of some doubles.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} make_room
 * @property {() => void} run
 * @property {() => number} answer_start
 * @property {() => number} answer_size
 */

const DOUBLE = Float64Array.BYTES_PER_ELEMENT;

/** The C library asks for files, but uses them only to complain as it dies. */
const NO_SYSTEM = new Proxy({}, { get: () => () => 0 });

/** @param {WebAssembly.Module} module */
function instantiate(module) {
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: NO_SYSTEM });
  const kernel = /** @type {Exports} */ (instance.exports);
  kernel._initialize();
  return kernel;
}

/** @param {BufferSource} code @returns {Promise<(request: Uint8Array) => Uint8Array>} */
export async function loadKernel(code) {
  const module = await WebAssembly.compile(code);
  let kernel = instantiate(module);
  return (request) => {
    const running = kernel;
    const room = running.make_room(request.length / DOUBLE) >>> 0;
    new Uint8Array(running.memory.buffer).set(request, room);
    try {
      running.run();
    } catch {
      // A C++ throw ends in a trap, which the answer explains. Nothing was freed, so start afresh.
      kernel = instantiate(module);
    }
    const start = running.answer_start() >>> 0;
    return new Uint8Array(running.memory.buffer, start, running.answer_size() * DOUBLE).slice();
  };
}
