// Opens a lesson or an attempt, and saves an attempt.

import type { Simulator } from "deepstitch-wasm";
import { closeDialogs, download, find, html, onClick, onFiles } from "./dom";
import type { Overview } from "./records";
import { reporting } from "./reporting";
import { wasm } from "./wasm";

export function listenToFiles(simulator: Simulator, overview: () => Overview): void {
  onFiles(html("#open-file"), find("#file", HTMLInputElement), ([file]) => {
    const open = async (): Promise<void> => {
      wasm.check_attempt_size(file.size);
      simulator.open_file(new Uint8Array(await file.arrayBuffer()));
      closeDialogs();
    };
    return reporting("#file-error", open, file.name);
  });
  onClick(".save-attempt", () => {
    const attempt = simulator.attempt() ?? simulator.own_attempt();
    if (attempt !== undefined) download(attempt, "application/json", `deepstitch-${overview().lesson.id}-attempt.json`);
  });
}
