// The form that makes a lesson. Its choices come from the schema, and the simulator checks what is typed.

import { create, find, html, messageOf, onFiles, setText } from "../dom";
import schema from "../lesson.schema.json";
import type { Lesson } from "../records";
import { wasm } from "../wasm";
import { explained, say, titled } from "../words";

export interface Checked {
  /** Without its defaults, and with them. */
  brief: object;
  whole: Lesson & { pass_mark: number };
  graded: boolean;
}

interface Rule {
  enum?: string[];
  items?: Rule;
  properties?: Record<string, Rule | undefined>;
  minimum?: number;
  maximum?: number;
}

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLFieldSetElement;
type Tree = Record<string, unknown>;

const FILE = "file";
const MOST_REPEATS = 5;

const ruleOf = (path: string): Rule =>
  path.split(".").reduce<Rule>((rule, name) => rule.properties?.[name] ?? {}, schema as Rule);
const check = (bytes: Uint8Array, renamed: boolean): Checked => JSON.parse(wasm.read_lesson(bytes, renamed)) as Checked;

/** The object that holds a field, and its name there. */
function locate(lesson: object, path: string): [Tree, string] {
  const [outer = "", inner] = path.split(".");
  return inner ? [(lesson as Tree)[outer] as Tree, inner] : [lesson as Tree, outer];
}

/** A choice's name in the page's words. Sizes and needles have none. */
function named<E extends HTMLElement>(element: E, value: string): E {
  const key = value.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const word = value === "section" ? "liveSection" : key;
  if (Object.hasOwn(say.page, word)) element.dataset.say = word;
  element.textContent = (say.page as Record<string, string | undefined>)[word] ?? value;
  return element;
}

function buildFields(form: HTMLFormElement): Field[] {
  for (const name of Object.keys(schema.properties.limits.properties)) {
    const input = Object.assign(create("input"), { name: `limits.${name}`, inputMode: "decimal" });
    html("#limits").append(create("label", create("span"), input));
  }
  const fields = [...form.querySelectorAll<Field>("[name]")];
  for (const field of fields) {
    const { enum: choices = [], items } = ruleOf(field.name);
    field.append(...choices.map((value) => Object.assign(named(create("option"), value), { value })));
    const box = (value: string): HTMLElement => Object.assign(create("input"), { type: "checkbox", value });
    field.append(...(items?.enum ?? []).map((value) => create("label", box(value), named(create("span"), value))));
  }
  return fields;
}

function nameLimits(): void {
  for (const [name, words] of Object.entries(say.teacher.limits)) {
    const { minimum = 0, maximum = 0 } = ruleOf(`limits.${name}`);
    setText(html(`#limits span:has(+ [name="limits.${name}"])`), say.teacher.ranged(words, minimum, maximum));
  }
}

const isCheckbox = (field: Field): field is HTMLInputElement & { type: "checkbox" } => field.type === "checkbox";

function fill(fields: Field[], lesson: Lesson): void {
  for (const field of fields) {
    const [tree, name] = locate(lesson, field.name);
    if (field instanceof HTMLFieldSetElement) {
      for (const box of field.querySelectorAll("input")) box.checked = (tree[name] as string[]).includes(box.value);
    } else if (isCheckbox(field)) field.checked = tree[name] === true;
    else field.value = titled(String(tree[name]));
  }
}

function typed(fields: Field[], base: Lesson): Lesson {
  const lesson = structuredClone(base);
  for (const field of fields) {
    const [tree, name] = locate(lesson, field.name);
    const ticked = [...field.querySelectorAll<HTMLInputElement>("input:checked")].map(({ value }) => value);
    if (field instanceof HTMLFieldSetElement) tree[name] = ticked;
    else tree[name] = isCheckbox(field) ? field.checked : field.value;
  }
  return lesson;
}

/** `changed` gets the lesson, or nothing while the form has a mistake. Returns what words the form afresh. */
export function lessonForm(changed: (lesson?: Checked) => void): () => void {
  const [form, base, count] = [
    find("form", HTMLFormElement),
    find("#base", HTMLSelectElement),
    find("#count", HTMLSelectElement),
  ];
  const course = (JSON.parse(wasm.course_lessons()) as Lesson[]).filter(
    ({ id, sandbox }) => id !== "introduction" && !sandbox,
  );
  const [fields, bases] = [buildFields(form), new Map(course.map((lesson) => [lesson.id, lesson]))];
  const update = (): void => {
    try {
      const lesson = typed(fields, bases.get(base.value) as Lesson);
      // With no place given, one is suggested for each.
      const { technique } = lesson.stitches[0] as Lesson["stitches"][0];
      if (Number(count.value) > 1) lesson.stitches = Array.from({ length: Number(count.value) }, () => ({ technique }));
      changed(check(new TextEncoder().encode(JSON.stringify(lesson)), base.value !== FILE));
      setText(html("#lesson-error"), "");
    } catch (error) {
      changed();
      setText(html("#lesson-error"), say.teacher.notReady(explained(messageOf(error))));
    }
  };
  const startFromBase = (): void => {
    const lesson = bases.get(base.value) as Lesson;
    fill(fields, lesson);
    count.disabled =
      lesson.stitches.length > 1 ||
      lesson.stitches.some(({ technique, placed }) => placed || technique === "subcuticular");
    const counts = count.disabled
      ? [lesson.stitches.length]
      : Array.from({ length: MOST_REPEATS }, (_, index) => index + 1);
    count.replaceChildren(...counts.map((each) => new Option(String(each), count.disabled ? "1" : String(each))));
  };
  const show = (chosen = base.value): void => {
    const title = (key: string, lesson: Lesson): string =>
      key === FILE ? say.teacher.fromFile(lesson.title) : titled(lesson.title);
    base.replaceChildren(
      ...[...bases].map(([key, lesson]) => new Option(title(key, lesson), key, false, key === chosen)),
    );
    nameLimits();
  };
  base.addEventListener("change", () => {
    startFromBase();
    update();
  });
  form.addEventListener("input", update);
  onFiles(html("#open-lesson"), find("#lesson-file", HTMLInputElement), async ([file]) => {
    try {
      wasm.check_lesson_size(file.size);
      bases.set(FILE, check(new Uint8Array(await file.arrayBuffer()), false).whole);
      show(FILE);
      base.dispatchEvent(new Event("change"));
      setText(html("#lesson-file-error"), "");
    } catch (error) {
      setText(html("#lesson-file-error"), say.course.notOpened(file.name, explained(messageOf(error))));
    }
  });
  show("simple-buried");
  startFromBase();
  return () => {
    show();
    update();
  };
}
