#!/usr/bin/env node
// The npm package's command, which serves the site that was built into it.
import { serveAndSay } from "./serve.mjs";

if (process.argv.length > 2) {
  console.error("deepstitch-serve serves Deepstitch on localhost. It takes no arguments, and PORT sets the port.");
  process.exit(["-h", "--help"].includes(process.argv[2]) ? 0 : 2);
}
await serveAndSay();
