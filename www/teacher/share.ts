// The ways that a lesson leaves the teacher's page: a link, an iframe, a file or a SCORM package.

import { download, find, html, messageOf, setText } from "../dom";
import type { ScormVersion } from "../embed/scorm";
import { say } from "../words";
import type { Checked } from "./form";
import { escaped, scormPackage } from "./package";
import { openViewer } from "./viewer";

const tell = (text: string): void => {
  setText(html("#shared"), text);
};

function linkTo({ brief }: Checked): string {
  // Mail programs end a link at these, which encodeURIComponent leaves.
  const encoded = encodeURIComponent(JSON.stringify(brief)).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return new URL(`index.html#lesson=${encoded}`, location.href).href;
}

const snippetFor = (lesson: Checked): string =>
  `<iframe src="${escaped(linkTo(lesson))}" title="${escaped(lesson.whole.title)}" width="100%" height="600" style="border: 0"></iframe>`;

async function fetchOwn(name: string): Promise<Uint8Array> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function savePackage(lesson: Checked, version: ScormVersion): Promise<void> {
  try {
    tell(say.teacher.packing);
    const name = `${lesson.whole.id}-scorm${version.replace(".", "")}.zip`;
    download(await scormPackage(lesson, version, fetchOwn), "application/zip", name);
    tell(say.teacher.saved(name));
  } catch (error) {
    tell(say.teacher.notPacked(messageOf(error)));
  }
}

async function copy(field: HTMLInputElement): Promise<void> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    tell(say.teacher.copied);
  } catch {
    tell(say.teacher.notCopied);
  }
}

/** Returns what takes the lesson as it stands. */
export function sharing(): (lesson?: Checked) => void {
  const [link, snippet] = [find("#link", HTMLInputElement), find("#snippet", HTMLInputElement)];
  let current: Checked | undefined;
  html("#local").hidden =
    location.protocol !== "file:" && !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  html("#share").addEventListener("click", ({ target }) => {
    if (!current || !(target instanceof HTMLButtonElement)) return;
    const [{ brief, whole }, { scorm, copy: copied }] = [current, target.dataset];
    if (target.id === "try") openViewer(whole.title, brief);
    if (target.id === "save-lesson")
      download(`${JSON.stringify(brief, null, 2)}\n`, "application/json", `${whole.id}.json`);
    if (scorm) void savePackage(current, scorm as ScormVersion);
    if (copied) void copy(copied === "link" ? link : snippet);
  });
  return (lesson) => {
    current = lesson;
    [link.value, snippet.value] = lesson ? [linkTo(lesson), snippetFor(lesson)] : ["", ""];
    for (const outputs of document.querySelectorAll<HTMLFieldSetElement>(".outputs")) outputs.disabled = !lesson;
    for (const button of document.querySelectorAll<HTMLButtonElement>("[data-scorm]"))
      button.disabled = !lesson?.graded;
    html("#no-grade").hidden = lesson?.graded ?? true;
    tell("");
  };
}
