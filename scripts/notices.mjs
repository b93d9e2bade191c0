// The licences of the libraries that are in the built site.
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { execFileSync } from "node:child_process";
import { ROOT, WASM } from "./tools.mjs";

const cargo = (command) => execFileSync("cargo", command.split(" "), { cwd: ROOT, encoding: "utf8", maxBuffer: 1e8 });

function crates() {
  const built = `--locked --no-default-features --features webgl`;
  const linked = new Set(
    cargo(`tree ${built} --target ${WASM} --edges normal,no-proc-macro --prefix none`).match(/^\S+ v\S+/gm),
  );
  const { packages } = JSON.parse(cargo(`metadata ${built} --filter-platform ${WASM} --format-version 1`));
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ manifest_path, ...crate }) => ({ ...crate, folder: dirname(manifest_path) }));
}

function npmPackages(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}

/** `inputs` are the files that went into the scripts. Libraries whose licence is word for word the same share one copy. */
export function notices(inputs) {
  const users = new Map();
  for (const { name, version, license, authors = [], folder } of [...crates(), ...npmPackages(inputs)]) {
    const entries = readdirSync(folder, { withFileTypes: true });
    const files = entries.filter(
      (entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name),
    );
    const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").replaceAll("\r", "").trim());
    for (const text of texts.length > 0
      ? texts
      : [`${license}. By ${authors.join(", ") || `the authors of ${name}`}.`]) {
      users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
    }
  }
  const sections = [...users].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
  const opening = "Deepstitch includes these libraries, and Rust's standard library (MIT OR Apache-2.0).\n";
  return [opening, ...sections].join(`\n${"=".repeat(80)}\n`);
}
