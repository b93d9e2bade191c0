// Loads the simulator's wasm, however the page is served. WebGL2 is most of its size, so one build leaves that out.

import * as deepstitch from "deepstitch-wasm";
import * as deepstitch_webgl from "deepstitch-webgl-wasm";

const BUILDS = { deepstitch, deepstitch_webgl };
type Build = keyof typeof BUILDS;

/** The bundler fills this in. A server that compresses the file gives no length to go by. */
declare const WASM_BYTES: Record<Build, number>;

/** The exports of the build that was loaded. */
export let wasm = deepstitch;

declare global {
  /** The wasm in base 64, from a script that holds it. */
  var deepstitchWasm: string | undefined;
}

async function download(build: Build, progress: (share: number) => void): Promise<Response> {
  const response = await fetch(`${build}_bg.wasm`);
  if (!response.ok) throw new Error(`${String(response.status)} ${response.statusText}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      progress((bytes += chunk.length) / WASM_BYTES[build]);
      onward.enqueue(chunk);
    },
  });
  // Compiling as it arrives needs this type, which course platforms do not send.
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** A classic script loads where a fetch may not: in a sandbox, from disk, or under a strict policy. */
async function fromScript(build: Build): Promise<Uint8Array> {
  if (globalThis.deepstitchWasm === undefined) {
    await new Promise((onload, reject) => {
      const src = `${build}_wasm.js`;
      const onerror = (): void => {
        reject(new URIError(src));
      };
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  }
  const text = atob(globalThis.deepstitchWasm ?? "");
  globalThis.deepstitchWasm = undefined;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Throws a URIError if the file could not be had at all. */
export async function loadWasm(needsWebgl: boolean, progress: (share: number) => void): Promise<void> {
  // The offline file holds the build that has both back ends.
  const inline = globalThis.deepstitchWasm !== undefined;
  const build = inline || needsWebgl ? "deepstitch_webgl" : "deepstitch";
  const fetches = !inline && origin !== "null" && location.protocol !== "file:";
  const source = fetches ? download(build, progress).catch(() => fromScript(build)) : fromScript(build);
  wasm = BUILDS[build];
  await wasm.default({ module_or_path: await source });
}
