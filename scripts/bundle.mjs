// Trunk's last step: bundles the page's TypeScript with wasm-bindgen's glue, as one classic script.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const staging = process.env.TRUNK_STAGING_DIR;
await build({
  entryPoints: ["www/main.ts"],
  outfile: join(staging, "main.js"),
  alias: { "deepstitch-wasm": join(staging, "deepstitch.js") },
  // The glue would find the wasm by this, but the page names it outright.
  define: { "import.meta.url": "document.baseURI" },
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
});
for (const file of readdirSync(staging).filter((name) => name === "deepstitch.js" || name.endsWith(".d.ts"))) {
  rmSync(join(staging, file));
}
