// The table of attempts that students have handed in.

import { unzipSync } from "fflate";
import { create, find, html, messageOf, onFiles, setText } from "../dom";
import type { Result } from "../embed/protocol";
import type { Fault, Shortfall } from "../records";
import { clock } from "../units";
import { wasm } from "../wasm";
import { explained, say, titled } from "../words";
import { openViewer } from "./viewer";

const MOST_ZIP_MB = 500;

/** Its bytes are read when they are wanted, since a class's attempts are too many to keep. */
interface Submission {
  name: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

type Row = { name: string; error: unknown } | (Submission & { result: Result });

/** Course platforms hand over a class's submissions as one zip, with each student's name in the path. */
async function submissionsIn(file: File): Promise<Submission[]> {
  const read = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(file.name)) return [{ name: file.name, size: file.size, read }];
  if (file.size > MOST_ZIP_MB * 1e6) throw new Error(say.teacher.largeZip(MOST_ZIP_MB));
  const [zip, found]: [Uint8Array, Submission[]] = [await read(), []];
  const extract = (wanted: string): Uint8Array =>
    unzipSync(zip, { filter: ({ name }) => name === wanted })[wanted] ?? new Uint8Array();
  unzipSync(zip, {
    filter: ({ name, originalSize: size }) => {
      // Folders, and the hidden files that macOS adds.
      if (!/\/$|(^|\/)\./.test(name)) found.push({ name, size, read: () => Promise.resolve(extract(name)) });
      return false;
    },
  });
  if (found.length === 0) throw new Error("the file is empty");
  return found;
}

async function rowFor(submission: Submission): Promise<Row> {
  try {
    wasm.check_attempt_size(submission.size);
    return { ...submission, result: JSON.parse(wasm.read_outcome(await submission.read())) as Result };
  } catch (error) {
    return { name: submission.name, error };
  }
}

function cells(row: Row): HTMLElement[] {
  if ("error" in row) {
    const cause = say.teacher.notRead(explained(messageOf(row.error)));
    return [Object.assign(create("td", cause), { colSpan: 6, className: "problem" })];
  }
  const { title, lesson, mode, score, passed, faults, shortfalls, seconds, undos, stepsShown } = row.result;
  const wrong = [
    faults.map((fault) => say.faults[fault as Fault][0]).join(" · "),
    ...shortfalls.map((shortfall) => say.shortfalls[shortfall as Shortfall]),
  ];
  const replay = Object.assign(create("button", say.page.replay), { ariaLabel: `${say.page.replay}: ${row.name}` });
  replay.addEventListener("click", () => {
    row
      .read()
      .then((bytes) => openViewer(row.name).review(new TextDecoder().decode(bytes)))
      .catch((error: unknown) => {
        setText(html("#tally"), say.teacher.notRead(explained(messageOf(error))));
      });
  });
  return [
    create("td", titled(title), create("br"), create("small", lesson)),
    create("td", say.page[mode]),
    Object.assign(create("td", say.teacher.mark(score, passed)), { className: passed ? "" : "problem" }),
    create("td", wrong.filter(Boolean).join(" · ") || say.debrief.noFaults),
    create("td", say.teacher.help(clock(seconds), undos, stepsShown)),
    create("td", replay),
  ];
}

/** Returns what words the table afresh. */
export function attemptsTable(): () => void {
  const rows: Row[] = [];
  const show = (): void => {
    rows.sort((a, b) => a.name.localeCompare(b.name, say.tag, { numeric: true }));
    const line = (row: Row): HTMLElement =>
      create("tr", Object.assign(create("th", row.name), { scope: "row" }), ...cells(row));
    html("tbody").replaceChildren(...rows.map(line));
    html("#results").hidden = rows.length === 0;
    const results = rows.flatMap((row) => ("result" in row ? [row.result] : []));
    const passes = results.filter(({ passed, mode }) => passed && mode !== "watch").length;
    setText(
      html("#tally"),
      rows.length > 0 ? say.teacher.tally(results.length, passes, rows.length - results.length) : "",
    );
  };
  const open = async (files: File[]): Promise<void> => {
    for (const file of files) {
      try {
        for (const submission of await submissionsIn(file)) rows.push(await rowFor(submission));
      } catch (error) {
        rows.push({ name: file.name, error });
      }
    }
    show();
  };
  onFiles(html("#open-attempts"), find("#attempt-files", HTMLInputElement), open);
  const zone = html("#attempts");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });
  return show;
}
