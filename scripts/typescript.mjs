// Lets a script or a test use one of the page's modules.
import { buildSync } from "esbuild";
import { ROOT } from "./tools.mjs";

export function importTypeScript(file) {
  const [{ text }] = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [file],
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
