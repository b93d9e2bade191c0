// Finds or installs what the project needs. A tool on PATH is used if its version fits. Anything installed goes in a
// cache outside the checkout. Only Node's own modules are imported, since this runs before `npm ci`.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WASM = "wasm32-unknown-unknown";
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "deepstitch");
const TRUNK = "0.21.14";
const EDX = ["openedx-scorm-xblock==19.0.5", "xblock==6.1.0", "django==4.2.30", "six==1.17.0", "web-fragments==4.0.0"];

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Progress goes to stderr by default, which leaves stdout for results. */
function attempt(command, args, options = {}) {
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], shell, ...options }).status === 0;
}

export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${command} ${args.join(" ")}`);
}

/** What a command prints, or "" if it cannot be run. */
export function output(command, args) {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

function onPath(names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Puts `name` on PATH, calling `install` with a folder in the cache if need be. */
function provide(name, version, fits, install) {
  if (fits(output(name, ["--version"]))) return;
  const prefix = join(CACHE, `${name}-${version}`);
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  if (fits(output(name, ["--version"]))) return;
  console.error(`Installing ${name} ${version} in ${prefix}. This happens once, and can take some minutes.`);
  install(prefix);
}

export function needPackages() {
  const [lock, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map((file) => join(ROOT, file));
  if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(lock).mtimeMs) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

export function needWasm() {
  if (!output("cargo", ["--version"])) {
    stop("Rust is needed. Install it with: curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh");
  }
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM])))
    run("rustup", ["target", "add", WASM]);
  // The command must match the crate exactly.
  const [, version] = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync(join(ROOT, "Cargo.lock"), "utf8"));
  provide(
    "wasm-bindgen",
    version,
    (found) => found.split(" ")[1] === version,
    (prefix) => {
      run("cargo", ["install", "wasm-bindgen-cli", "--version", version, "--root", prefix]);
    },
  );
}

function needTrunk() {
  provide(
    "trunk",
    TRUNK,
    (found) => found.startsWith("trunk 0.21."),
    (prefix) => {
      const prebuilt = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", `trunk=${TRUNK}`];
      if (!["micromamba", "mamba", "conda"].some((conda) => attempt(conda, prebuilt))) {
        run("cargo", ["install", "trunk", "--version", TRUNK, "--locked", "--root", prefix]);
      }
    },
  );
}

export function needLinters() {
  if (!output("cargo", ["fmt", "--version"]) || !output("cargo", ["clippy", "--version"])) {
    run("rustup", ["component", "add", "rustfmt", "clippy"]);
  }
}

/** Sets CHROMIUM and CHROMEDRIVER, unless they are set already. */
export function needBrowser() {
  const locate = () => ({
    CHROMIUM: process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]),
    CHROMEDRIVER: process.env.CHROMEDRIVER ?? onPath(["chromedriver"]),
  });
  const missing = () => Object.values(locate()).includes(undefined);
  if (missing() && process.getuid?.() === 0 && onPath(["apt-get"])) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update"], { env });
    run(
      "apt-get",
      ["install", "--yes", "--no-install-recommends", "chromium", "chromium-driver", "fonts-dejavu-core"],
      { env },
    );
  }
  if (missing()) {
    stop(
      "The tests need Chromium and its driver. On Debian, run: sudo apt-get install chromium chromium-driver\n" +
        "Elsewhere, set CHROMIUM and CHROMEDRIVER to their paths.",
    );
  }
  Object.assign(process.env, locate());
}

/** Sets EDX_PYTHON to a Python that has Open edX's SCORM player, unless it is set already. */
export function needEdx() {
  const prefix = join(CACHE, EDX[0].replace("==", "-"));
  const python = process.platform === "win32" ? join(prefix, "Scripts", "python") : join(prefix, "bin", "python");
  if (!process.env.EDX_PYTHON && !output(python, ["-m", "pip", "show", "openedx-scorm-xblock"])) {
    if (!["python3", "python"].some((command) => attempt(command, ["-m", "venv", "--clear", prefix]))) {
      stop("The tests need Python 3.11 or later. On Debian, run: sudo apt-get install python3 python3-venv");
    }
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...EDX]);
  }
  process.env.EDX_PYTHON ??= python;
}

/** Returns its path. */
export function needFirefox() {
  const path = process.env.FIREFOX ?? onPath(["firefox", "firefox-esr"]);
  const advice = "On Debian, run: sudo apt-get install firefox-esr xvfb xauth libgl1-mesa-dri libegl1 libgl1 libpci3";
  return path ?? stop(`This needs Firefox. ${advice}\nElsewhere, set FIREFOX to its path.`);
}

export const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");

/** Writes the bindings of the wasm that Cargo built in `folder`. */
export function bindWasm(folder, ...flags) {
  run("wasm-bindgen", [join(folder, WASM, "page", "deepstitch.wasm"), "--target", "web", "--no-typescript", ...flags]);
}

/** Returns the folder that it was built in. Each feature has its own, or they would overwrite each other. */
export function buildWasm(feature) {
  const flags = `--locked --profile page --lib --target ${WASM} --no-default-features --features ${feature}`;
  run("cargo", ["build", ...flags.split(" "), "--target-dir", join(TARGET, feature)]);
  return join(TARGET, feature);
}

/** Returns its path. It is the one that the tests use, since any other features would compile everything again. */
export function buildCommand() {
  run("cargo", "test --locked --quiet --workspace --no-run".split(" "));
  return join(TARGET, "debug", "deepstitch");
}

export function buildSite() {
  needPackages();
  needWasm();
  needTrunk();
  // Trunk runs offline, and has Cargo do the same.
  run("cargo", ["fetch", "--locked"]);
  // Trunk reads NO_COLOR as a flag, and refuses the usual "1".
  run("trunk", ["build", "--locked"], { env: { ...process.env, NO_COLOR: process.env.NO_COLOR && "true" } });
}
