// Builds the site and serves it.
import { buildSite } from "./tools.mjs";

buildSite();
const { serveAndSay } = await import("./serve.mjs");
await serveAndSay();
