/** Runs the WebAssembly simulator off the page's thread. It answers with bytes, or with why it cannot. */

import { loadSimulator } from "./wasm.js";

const loading = loadSimulator();

onmessage = async ({ data }) => {
  try {
    const reply = (await loading)("answer", data);
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
};
