// Trunk's last step: bundles the page's TypeScript with wasm-bindgen's glue, as one classic script.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const staging = process.env.TRUNK_STAGING_DIR;
await build({
  entryPoints: ["www/main.ts"],
  outfile: join(staging, "main.js"),
  alias: { "deepstitch-wasm": join(staging, "deepstitch.js") },
  define: {
    // The glue would find the wasm by this, but the page names it outright.
    "import.meta.url": "document.baseURI",
    WASM_BYTES: String(statSync(join(staging, "deepstitch_bg.wasm")).size),
  },
  // Escaped text reads the same whatever encoding a server claims.
  charset: "ascii",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
});
for (const file of readdirSync(staging).filter((name) => name === "deepstitch.js" || name.endsWith(".d.ts"))) {
  rmSync(join(staging, file));
}
