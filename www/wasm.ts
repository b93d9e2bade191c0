// Loads the simulator's wasm, however the page is served. WebGL2 is most of its size, so one build leaves that out.

import * as deepstitch from "deepstitch-wasm";
import * as deepstitch_webgl from "deepstitch-webgl-wasm";
import { fetchOwn } from "./dom";

const BUILDS = { deepstitch, deepstitch_webgl };
type Build = keyof typeof BUILDS;

/** The bundler fills this in. A server that compresses the file gives no length to go by. */
declare const WASM_BYTES: Record<Build, number>;

declare global {
  /** The wasm in base 64, from a script that holds it. */
  var deepstitchWasm: string | undefined;
}

/** The offline file holds the build that has both back ends. */
export const IS_ONE_FILE = globalThis.deepstitchWasm !== undefined;

/** Whether the site's other files can be fetched. */
export const CAN_FETCH = !IS_ONE_FILE && origin !== "null" && location.protocol !== "file:";

/** The exports of the build that was loaded last. */
export let wasm = deepstitch;
const compiled: Partial<Record<Build, WebAssembly.Module>> = {};

async function download(build: Build, progress: (share: number) => void): Promise<Response> {
  const response = await fetchOwn(`${build}_bg.wasm`);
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
async function fromScript(build: Build): Promise<Uint8Array<ArrayBuffer>> {
  const src = `${build}_wasm.js`;
  if (!IS_ONE_FILE) {
    await new Promise((done) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: done }));
    });
  }
  if (globalThis.deepstitchWasm === undefined) throw new URIError(src);
  const text = atob(globalThis.deepstitchWasm);
  globalThis.deepstitchWasm = undefined;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Returns the module, for a worker to run. Throws a URIError if the file could not be had at all. */
export async function loadWasm(needsWebgl: boolean, progress: (share: number) => void): Promise<WebAssembly.Module> {
  const build = IS_ONE_FILE || needsWebgl ? "deepstitch_webgl" : "deepstitch";
  if (compiled[build]) return compiled[build];
  const source = await (CAN_FETCH ? download(build, progress).catch(() => fromScript(build)) : fromScript(build));
  const module = await (source instanceof Response
    ? WebAssembly.compileStreaming(source)
    : WebAssembly.compile(source));
  await BUILDS[build].default({ module_or_path: module });
  wasm = BUILDS[build];
  return (compiled[build] = module);
}
