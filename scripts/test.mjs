// Every check and test, quickest first. Name some of the stages to run only those.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  ROOT,
  TARGET,
  WASM,
  buildCommand,
  buildSite,
  needBrowser,
  needEdx,
  needLinters,
  needPackages,
  needWasm,
  output,
  run,
  stop,
} from "./tools.mjs";

const shown = { stdio: ["ignore", "inherit", "inherit"] };
const cargo = (command, env = {}) => run("cargo", command.split(" "), { ...shown, env: { ...process.env, ...env } });
const npx = (command) => run("npm", ["exec", "--no", "--", ...command.split(" ")], shown);
const NATIVE = "test --locked --workspace";
const ON_WASM = `--locked --target ${WASM} --no-default-features`;

let isBuilt = false;
function needSite() {
  if (!isBuilt) buildSite();
  isBuilt = true;
}

function browser() {
  needBrowser();
  needEdx();
  needSite();
  const folder = join(ROOT, "tests", "browser");
  const files = readdirSync(folder).filter((name) => name.endsWith(".test.mjs"));
  // A file that hangs must fail, and not hold up the rest for ever.
  const minutes = process.env.DEEPSTITCH_LONG ? 60 : 15;
  const flags = ["--test", "--test-concurrency=2", "--test-reporter=spec", `--test-timeout=${minutes * 60_000}`];
  run("node", [...flags, ...files.map((name) => join(folder, name))], shown);
}

/** Starts the native tests, which fill the time that the browser's spend waiting. Returns what waits for their result. */
function nativeAlongside() {
  buildCommand();
  const log = join(TARGET, "native.log");
  const file = openSync(log, "w");
  const tests = spawn("cargo", NATIVE.split(" "), { cwd: ROOT, stdio: ["ignore", file, file] });
  const ended = once(tests, "exit");
  process.on("exit", () => tests.kill());
  return async () => {
    const [status] = await ended;
    console.log(`\n== native\n${readFileSync(log, "utf8")}`);
    if (status !== 0) stop(`Failed: cargo ${NATIVE}`);
  };
}

const STAGES = {
  lint() {
    needLinters();
    cargo("fmt --all --check");
    npx("prettier --check --log-level warn .");
    cargo("clippy --locked --workspace --all-targets -- -D warnings");
    cargo(`clippy ${ON_WASM} --features webgl,bench --lib --test wasm -- -D warnings`);
    // The page's types include those that the build writes for the wasm.
    needSite();
    npx("tsc");
    npx("eslint --max-warnings 0 .");
    run("node", ["scripts/parameters.mjs", "--check"]);
  },
  native() {
    cargo(NATIVE);
  },
  wasm() {
    needBrowser();
    const native = output(buildCommand(), ["run", "approximate"]);
    cargo(`test ${ON_WASM} --test wasm`, {
      DEEPSTITCH_NATIVE_APPROXIMATE: native || stop("The native approximate scene failed."),
      WASM_BINDGEN_TEST_TIMEOUT: "600",
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: join(ROOT, "tests", "webdriver.json"),
    });
  },
  browser,
  /** Only when it is named. */
  long() {
    cargo("test --locked --workspace --lib --tests -- --ignored --skip soak_");
    process.env.DEEPSTITCH_LONG = "1";
    browser();
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["lint", "native", "wasm", "browser"];
const unknown = wanted.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) stop(`There is no stage "${unknown}". The stages are ${Object.keys(STAGES).join(", ")}.`);
needPackages();
needWasm();
let awaitNative;
for (const name of wanted) {
  if (name === "native" && wanted.includes("browser")) {
    awaitNative = nativeAlongside();
    continue;
  }
  console.log(`\n== ${name}`);
  console.time(name);
  STAGES[name]();
  console.timeEnd(name);
}
await awaitNative?.();
