// Runs the library off the page's thread. The first message is the module, and the rest are requests.

import { instantiate } from "./wasm.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let ready;

self.onmessage = async ({ data }) => {
  if (ready) {
    try {
      (await ready)(data);
    } catch (error) {
      reportError(error);
    }
  } else ready = instantiate(data, (message) => postMessage(message));
};
