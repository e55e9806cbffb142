// Runs the engine, so that the page never waits for it.
import init, { choose, values } from "./pkg/engine.js";

/** @param {MessageEvent<{module: WebAssembly.Module, position: string, level?: string}>} request */
onmessage = async ({ data: { module, position, level } }) => {
  try {
    await init({ module_or_path: module });
    postMessage(level ? choose(position, level, Math.random() * 2 ** 32) : values(position));
  } catch (error) {
    reportError(error);
  }
};
