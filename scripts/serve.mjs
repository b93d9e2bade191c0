import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { ROOT } from "./tools.mjs";

/** Serves dist/ to this machine alone. Port 0 takes any that is free. */
export async function serve(port) {
  const server = createServer(sirv(join(ROOT, "dist"), { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://localhost:${server.address().port}/` };
}
