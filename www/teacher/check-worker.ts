// Simulates attempts again, off the page's thread. It is sent the compiled simulator with each.

import { initSync, recheck } from "deepstitch-wasm";

export interface Job {
  module: WebAssembly.Module;
  attempt: string;
}

/** The share that is done, and last whether the score agrees. */
export type Reply = number | boolean;

function reply(message: Reply): void {
  postMessage(message);
}

addEventListener("message", ({ data: { module, attempt } }: MessageEvent<Job>) => {
  initSync({ module });
  reply(recheck(attempt, reply));
});
