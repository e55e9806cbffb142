// The page's side of the worker: one search at a time.

/** The weights arrive while the game begins, and are compiled once for all workers. */
const module = WebAssembly.compileStreaming(fetch("pkg/engine_bg.wasm"));
module.catch(() => {}); // `ask` reports it.

/** @type {Worker | undefined} */
let idle;

/**
 * Gives the computer's square at `level`, or without one the value of each square.
 * @param {{position: string, level?: string}} request
 * @param {AbortSignal} signal gives the search up
 * @returns {Promise<string | Float64Array>}
 */
export async function ask(request, signal) {
  const message = { ...request, module: await module };
  signal.throwIfAborted();
  const worker = idle ?? new Worker("worker.js", { type: "module" });
  idle = undefined;
  return new Promise((resolve, reject) => {
    // A busy worker reads no messages, so the only way to stop it is to end it.
    signal.onabort = () => (worker.terminate(), reject(signal.reason));
    worker.onerror = (event) => reject(new Error(event.message ?? "its worker can't start"));
    worker.onmessage = ({ data }) => ((signal.onabort = null), (idle = worker), resolve(data));
    worker.postMessage(message);
  });
}
