// Builds the site and serves it, on PORT if that is set.
import { buildSite, stop } from "./tools.mjs";

const USUAL_PORT = 8080;

buildSite();
const { serve } = await import("./serve.mjs");
const { url } = await serve(Number(process.env.PORT ?? USUAL_PORT)).catch((error) =>
  process.env.PORT ? stop(`Cannot serve on PORT=${process.env.PORT}: ${error.message}`) : serve(0),
);
console.log(`Deepstitch is running at ${url}`);
