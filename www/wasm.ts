// Loads the simulator's wasm, however the page is served.

import instantiate from "deepstitch-wasm";

/** The build fills this in. A server that compresses the file gives no length to go by. */
declare const WASM_BYTES: number;

declare global {
  /** The wasm in base 64, from a script that holds it. */
  var deepstitchWasm: string | undefined;
}

async function download(progress: (share: number) => void): Promise<Response> {
  const response = await fetch("deepstitch_bg.wasm");
  if (!response.ok) throw new Error(`${String(response.status)} ${response.statusText}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      progress((bytes += chunk.length) / WASM_BYTES);
      onward.enqueue(chunk);
    },
  });
  // Compiling as it arrives needs this type, which course platforms do not send.
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** A classic script loads where a fetch may not: in a sandbox, from disk, or under a strict policy. */
async function fromScript(): Promise<Uint8Array> {
  if (globalThis.deepstitchWasm === undefined) {
    await new Promise((onload, reject) => {
      const src = "deepstitch_wasm.js";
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
export async function loadWasm(progress: (share: number) => void): Promise<void> {
  const fetches = globalThis.deepstitchWasm === undefined && origin !== "null" && location.protocol !== "file:";
  await instantiate({ module_or_path: await (fetches ? download(progress).catch(fromScript) : fromScript()) });
}
