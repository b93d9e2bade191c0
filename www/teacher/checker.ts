// Has workers simulate attempts again, a few at a time.

import type { Job, Reply } from "./check-worker";

/** The bundler fills this in. */
declare const CHECK_WORKER: string;

/** One core is left for the page. */
const MOST_WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), 6);

/** A page from disk may start a worker only from a blob, and one under a strict policy only from a file. */
const SCRIPT = location.protocol.startsWith("http")
  ? "check-worker.js"
  : URL.createObjectURL(new Blob([CHECK_WORKER], { type: "text/javascript" }));

export interface Subject {
  read: (file: number) => Promise<string>;
  /** `agrees` is undefined if the simulation could not be run to its end. */
  settle: (file: number, agrees: boolean | undefined) => void;
  advance: () => void;
}

export class Checker {
  readonly #module: WebAssembly.Module;
  readonly #subject: Subject;
  /** The share of each that is done. */
  readonly #running = new Map<number, number>();

  constructor(module: WebAssembly.Module, subject: Subject) {
    [this.#module, this.#subject] = [module, subject];
  }

  shareOf(file: number): number {
    return this.#running.get(file) ?? 0;
  }

  /** Starts as many of the files that are `waiting` as there is room for. */
  start(waiting: number[]): void {
    for (const file of waiting) {
      if (this.#running.size >= MOST_WORKERS || this.#running.has(file)) continue;
      this.#running.set(file, 0);
      void this.#check(file)
        .catch(() => undefined)
        .then((agrees) => {
          this.#running.delete(file);
          this.#subject.settle(file, agrees);
        });
    }
  }

  /** Each gets a new worker, so one that crashes spoils no other. */
  async #check(file: number): Promise<boolean> {
    const [attempt, worker] = [await this.#subject.read(file), new Worker(SCRIPT)];
    return new Promise<boolean>((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (typeof data === "boolean") resolve(data);
        else this.#running.set(file, data);
        this.#subject.advance();
      };
      worker.postMessage({ module: this.#module, attempt } satisfies Job);
    }).finally(() => {
      worker.terminate();
    });
  }
}
