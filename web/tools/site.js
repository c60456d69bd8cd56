// Serves web/dist as a file host would, to this machine alone.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".xz": "application/x-xz",
};

/** @returns {number} The bytes of the whole site, compressed. The first load takes all of it. */
export function compressedSize() {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  return sizes.reduce((sum, size) => sum + size);
}

/**
 * @param {number} port 0 for any that is free.
 * @param {string} [folder] The path under which it is served.
 * @returns {Promise<{address: string, close(): void}>}
 */
export function serve(port, folder = "/") {
  const server = createServer(({ url = "" }, response) => {
    const name = url.startsWith(folder) && (url.slice(folder.length).split("?")[0] || "index.html");
    if (!name || !existsSync(DIST) || !readdirSync(DIST).includes(name))
      return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": TYPES[extname(name)] })
      .end(readFileSync(join(DIST, name)));
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const { port: own } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${own}${folder}`, close: () => server.close() });
    });
  });
}
