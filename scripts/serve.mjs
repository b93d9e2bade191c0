import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const USUAL_PORT = 8080;

/** Serves dist/ to this machine alone. Port 0 takes any that is free. */
export async function serve(port) {
  const site = sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true });
  const server = createServer(site).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://localhost:${server.address().port}/` };
}

/** On PORT if that is set, and otherwise on the usual port or any that is free. */
export async function serveAndSay() {
  const { PORT } = process.env;
  const { url } = await serve(Number(PORT ?? USUAL_PORT)).catch((error) => {
    if (!PORT) return serve(0);
    console.error(`Cannot serve on PORT=${PORT}: ${error.message}`);
    process.exit(1);
  });
  console.log(`Deepstitch is running at ${url}\nThe teacher's page is at ${url}teacher.html`);
}
