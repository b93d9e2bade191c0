// The teacher's page: make a lesson, try it, share it, and read the attempts that come back.

import { html, messageOf, setText } from "../dom";
import { readParameters } from "../parameters";
import { applyPreferences, listenToPreferences, readPreferences } from "../preferences";
import { loadWasm } from "../wasm";
import { say } from "../words";
import { attemptsTable } from "./attempts";
import { lessonForm } from "./form";
import { sharing } from "./share";

const preferences = readPreferences(readParameters(location)[0]);
applyPreferences(preferences);

function start(): void {
  const parts = [lessonForm(sharing()), attemptsTable()];
  const reword = (): void => {
    document.title = say.page.forTeachers;
    for (const show of parts) show();
  };
  listenToPreferences(preferences, reword);
  reword();
  document.documentElement.dataset.state = "ready";
}

loadWasm(false, () => undefined)
  .then(start)
  .catch((error: unknown) => {
    setText(html("#failure"), `${say.failures.wasm} (${messageOf(error)})`);
    document.documentElement.dataset.state = "failed";
  });
