// The course round the simulator: its lessons and modes, the sandbox's forms, files, and the debrief's buttons.

import type { Simulator } from "deepstitch-wasm";
import { showDebrief } from "./debrief";
import { create, download, find, html, messageOf, onFiles, onSubmit, setText } from "./dom";
import { IS_FRAMED } from "./embed/host";
import type { Debrief, Entry, Mode, Overview } from "./records";
import type { Status } from "./status";
import { wasm } from "./wasm";
import { explained, say, titled } from "./words";

function onClick(selector: string, act: (button: HTMLElement) => void): void {
  for (const button of document.querySelectorAll<HTMLElement>(selector)) {
    button.addEventListener("click", () => {
      act(button);
    });
  }
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Shows whatever `act` throws, in the place for it. */
async function reporting(selector: string, act: () => Promise<void> | void, file = ""): Promise<void> {
  const problem = html(selector);
  try {
    setText(problem, "");
    await act();
  } catch (error) {
    const cause = explained(messageOf(error));
    setText(problem, file ? say.course.notOpened(file, cause) : cause);
    problem.scrollIntoView({ block: "nearest" });
  }
}

function lessonItem(
  { key, title, summary, best }: Entry,
  current: boolean,
  choose: (key: string) => void,
): HTMLElement {
  const results = Object.entries(best).map(([mode, { passed, score }]) =>
    Object.assign(create("small", say.course.best(say.page[mode as Mode], passed, score)), {
      className: passed ? "passed" : "",
    }),
  );
  const button = create(
    "button",
    create("b", titled(title)),
    create("span", titled(summary)),
    create("span", ...results),
  );
  button.ariaCurrent = current ? "true" : null;
  button.dataset.lesson = key;
  button.addEventListener("click", () => {
    choose(key);
  });
  return create("li", button);
}

function fillForms({ lesson: { site, wound, suture, stitches } }: Overview): void {
  const values = { site, length: wound.length_mm, width: wound.width_mm, technique: stitches[0]?.technique };
  for (const field of document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("#panel [name]")) {
    const value = String({ ...suture, ...values }[field.name] ?? "");
    if (field.dataset.filled !== value) field.value = field.dataset.filled = value;
  }
}

function listenToFiles(simulator: Simulator, overview: () => Overview): void {
  onFiles(html("#open-file"), find("#file", HTMLInputElement), ([file]) => {
    const open = async (): Promise<void> => {
      wasm.check_attempt_size(file.size);
      simulator.open_file(new Uint8Array(await file.arrayBuffer()));
      closeDialogs();
    };
    return reporting("#file-error", open, file.name);
  });
  onClick(".save-attempt", () => {
    const attempt = simulator.attempt();
    if (attempt !== undefined) download(attempt, "application/json", `deepstitch-${overview().lesson.id}-attempt.json`);
  });
}

function listenToSandbox(simulator: Simulator): void {
  const [wound, technique] = [find("#wound", HTMLFormElement), find("[name=technique]", HTMLSelectElement)];
  onSubmit(wound, (fields) => {
    void reporting("#sandbox-error", () => {
      simulator.excise(fields);
    });
  });
  technique.addEventListener("change", () => {
    const chosen = technique.value;
    technique.value = technique.dataset.filled ?? chosen;
    void reporting("#sandbox-error", () => {
      simulator.practise(chosen);
    });
  });
}

/** Returns what keeps the page up with the simulator, which gives back the course as it stands. */
export function course(simulator: Simulator): (status: Status) => Overview {
  const read = (): Overview => JSON.parse(simulator.overview()) as Overview;
  let [overview, revision, debriefs, language] = [read(), -1, 0, say.tag];
  const choose = (key: string, mode: string = overview.mode): void => {
    closeDialogs();
    simulator.choose(key, mode);
  };
  const debrief = (): void => {
    const json = simulator.debrief();
    // A dialog takes the focus, which would scroll a host page whose reader is elsewhere.
    const welcome = !IS_FRAMED || document.hasFocus() || overview.visiting;
    if (json !== undefined && welcome) showDebrief(JSON.parse(json) as Debrief);
  };
  const actions: Record<string, (button: HTMLElement) => void> = {
    "#open-course": () => {
      setText(html("#file-error"), "");
      find("#course", HTMLDialogElement).showModal();
    },
    "#modes button": (button) => {
      choose(overview.key, button.dataset.mode);
    },
    ".next-lesson": () => {
      choose(overview.next ?? overview.key, overview.mode === "test" ? "test" : "practise");
    },
    "#open-settings": () => {
      find("#settings", HTMLDialogElement).showModal();
    },
    "#open-debrief": debrief,
    "dialog .close, dialog [data-control], .restart, #swap-work": closeDialogs,
    "#swap-work": () => {
      simulator.swap_work();
    },
    ".restart": () => {
      simulator.restart();
    },
    "#end-replay": () => {
      if (overview.visiting) simulator.close_file();
      else simulator.control("replay", 0);
    },
  };
  for (const [selector, act] of Object.entries(actions)) onClick(selector, act);
  listenToFiles(simulator, () => overview);
  listenToSandbox(simulator);
  // The last event that a page can count on, when it is closed or reloaded.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) simulator.save();
  });

  const show = (): void => {
    const { lessons, key, next, lesson, mode, visiting } = overview;
    html("#lessons").replaceChildren(...lessons.map((entry) => lessonItem(entry, entry.key === key, choose)));
    setText(html("#lesson-title"), visiting ? say.course.visiting(titled(lesson.title)) : titled(lesson.title));
    document.title = `${titled(lesson.title)} · Deepstitch`;
    for (const button of document.querySelectorAll<HTMLButtonElement>("#modes button")) {
      button.ariaPressed = String(button.dataset.mode === mode);
      button.disabled = visiting || !lesson.modes.includes(button.dataset.mode as Mode);
    }
    Object.assign(document.body.dataset, {
      lesson: key,
      mode,
      visiting,
      aids: lesson.aids.join(" "),
      sandbox: lesson.sandbox && !visiting,
      last: !next,
    });
    html("#swap-work").hidden = !overview.displaced;
    fillForms(overview);
  };
  return (status) => {
    if (status.revision !== revision || say.tag !== language) {
      [overview, revision, language] = [read(), status.revision, say.tag];
      show();
    }
    if (status.debriefs !== debriefs) debrief();
    debriefs = status.debriefs;
    return overview;
  };
}
