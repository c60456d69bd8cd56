import { serve } from "./site.js";

const port = Number(process.argv[2] ?? 8000);
try {
  console.log(`The playground is at ${(await serve(port)).address} until Ctrl-C.`);
} catch (error) {
  console.error(`error: cannot serve on port ${process.argv[2] ?? port}: ${error}`);
  console.error("  help: name another, as in `web/serve 8080`");
  process.exitCode = 1;
}
