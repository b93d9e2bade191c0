// Holds the simulator, and carries the work to a new one in the build that has WebGL2.

import type { Rescue, Simulator } from "deepstitch-wasm";
import type { Launch, Overview, Standing } from "./types";
import { loadWasm, wasm } from "./wasm";

interface Work {
  state: string;
  /** Someone's attempt that is being looked at. */
  visited: string | undefined;
}

export class Engine {
  simulator: Simulator;
  rescue: Rescue;
  /** Whether anything is kept in the browser. */
  readonly stores: boolean;
  readonly #make: () => Simulator;
  #launch: Launch | undefined;
  #look: [look: object, quality: string | null] | undefined;

  constructor(stores: boolean, packaged: boolean) {
    this.stores = stores;
    this.#make = () => new wasm.Simulator(stores, packaged);
    this.simulator = this.#make();
    this.rescue = this.simulator.rescue();
  }

  overview(): Overview {
    return JSON.parse(this.simulator.overview()) as Overview;
  }

  enrol(launch: Launch): void {
    this.simulator.enrol((this.#launch = launch));
  }

  /** A simulator that has crashed has none to give. */
  standing(): Standing | null {
    try {
      return JSON.parse(this.simulator.standing()) as Standing | null;
    } catch {
      return null;
    }
  }

  setLook(look: object, quality: string | null): void {
    this.simulator.set_look(...(this.#look = [look, quality]));
  }

  /** Runs `first`. If that fails, it moves to the build that has WebGL2 and runs `second`. */
  async withWebglIfNeeded(first: () => Promise<void>, second: () => Promise<void>): Promise<void> {
    let work = this.#work();
    try {
      await first();
    } catch {
      await loadWasm(true, () => undefined);
      try {
        work = this.#work();
      } catch {
        // A failure in mid-call leaves the simulator unusable, so the work from before it is taken.
      }
      this.#replace(work);
      await second();
    }
  }

  #work(): Work {
    const visited = this.overview().visiting ? this.simulator.attempt_file("") : undefined;
    return { state: this.simulator.state(), visited };
  }

  #replace({ state, visited }: Work): void {
    this.simulator = this.#make();
    this.rescue = this.simulator.rescue();
    if (this.#launch) this.enrol(this.#launch);
    if (this.#look) this.setLook(...this.#look);
    this.simulator.set_state(state);
    if (visited) this.simulator.review(visited);
  }
}
