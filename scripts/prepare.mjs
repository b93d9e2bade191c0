// Builds what the npm package holds. npm runs this to pack it, and to install it from git.
import { rmSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { ROOT, buildSite, run } from "./tools.mjs";

// It also runs it when the checkout's own packages are installed, which needs no build.
const fromRoot = relative(ROOT, process.env.INIT_CWD ?? ROOT);
// On Windows, the way to another drive is an absolute path.
const inCheckout = !fromRoot.startsWith("..") && !isAbsolute(fromRoot);
if (!inCheckout || ["pack", "publish"].includes(process.env.npm_command)) {
  buildSite();
  rmSync(join(ROOT, "lib"), { recursive: true, force: true });
  run("node", [
    join("node_modules", "typescript", "bin", "tsc"),
    "--project",
    join("www", "embed", "tsconfig.package.json"),
  ]);
}
