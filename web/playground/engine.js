// A worker that runs the library. A static host cannot allow shared memory, so a search is stopped
// by ending its worker, which also gives its memory back.

import { XzReadableStream } from "xz-decompress";

// xz is a third smaller than gzip, and many file hosts would not compress the module at all.
const compiled = fetch(BUILD.engine).then(async ({ ok, status, body }) => {
  if (!ok || !body) throw new Error(`the solver could not be loaded (${status})`);
  return WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
});

export class Stopped extends Error {}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve(result: never): void, reject(error: Error): void, report?(text: string): void}[]} */
  #waiting = [];

  /** @returns {boolean} */
  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * Requests are answered in their order.
   * @template T
   * @param {object} request
   * @param {(progress: string) => void} [report]
   * @returns {Promise<T>}
   */
  async ask(request, report) {
    const module = await compiled;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, report }));
  }

  /** Starts the worker ahead of its first request. */
  async warm() {
    const module = await compiled;
    this.#worker ??= this.#start(module);
  }

  /** @param {Error} [reason] */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {Worker}
   */
  #start(module) {
    const worker = new Worker(BUILD.worker);
    worker.postMessage(module);
    worker.onerror = ({ message }) => this.stop(new Error(`the solver failed: ${message}`));
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.#waiting[0]?.report?.(data.progress);
      else if ("error" in data) this.#waiting.shift()?.reject(new Error(data.error));
      else this.#waiting.shift()?.resolve(/** @type {never} */ (data.result));
    };
    return worker;
  }
}

/**
 * For a request whose result nobody needs any more once it is stopped.
 * @param {unknown} error
 * @returns {undefined}
 */
export function ignoreStop(error) {
  if (!(error instanceof Stopped)) throw error;
}
