/** Runs the WebAssembly simulator off the page's thread. It answers with bytes, or with why it cannot. */

/**
 * @typedef {object} Simulator What crates/wasm exports.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} prepare
 * @property {() => number} buffer
 * @property {() => number} answer
 */

async function load() {
  const response = await fetch(new URL("../tiltoy.wasm", import.meta.url));
  if (!response.ok) throw new Error(`tiltoy.wasm: ${response.status}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  return /** @type {Simulator} */ (/** @type {unknown} */ (instance.exports));
}

const loading = load();

onmessage = async ({ data }) => {
  try {
    const simulator = await loading;
    /** @param {number} length */
    const buffer = (length) => new Uint8Array(simulator.memory.buffer, simulator.buffer() >>> 0, length);
    simulator.prepare(data.length);
    buffer(data.length).set(data);
    const reply = buffer(simulator.answer()).slice();
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
};
