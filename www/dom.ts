// Small helpers for a page that is redrawn from the simulator's status each frame.

const DOWNLOAD_MS = 300_000;

export function find<T extends Element>(selector: string, kind: new () => T, within: ParentNode = document): T {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const html = (selector: string): HTMLElement => find(selector, HTMLElement);

const written = new WeakMap<Element, string>();

/** Writes only what has changed since it last wrote. A screen reader would repeat it, and a browser's translation be lost. */
export function setText(element: Element, text: string): void {
  if ((written.get(element) ?? element.textContent) !== text) element.textContent = text;
  written.set(element, text);
}

/** Gives `parent` one child for each of `items`, and keeps those that it has. */
export function fillWith<T, E extends Element>(
  parent: Element,
  items: T[],
  make: (index: number) => E,
  update: (child: E, item: T) => void,
): void {
  while (parent.childElementCount > items.length) parent.lastElementChild?.remove();
  items.forEach((item, index) => {
    update((parent.children[index] ?? parent.appendChild(make(index))) as E, item);
  });
}

export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function createSvg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Wraps `show` so that it runs only when its argument has changed. */
export function whenChanged<T>(show: (value: T) => void): (value: T) => void {
  let shown: string | undefined;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== shown) show(value);
    shown = text;
  };
}

/** How many CSS pixels each of the simulator's is. Text grows on a large screen, and the handles grow with it. */
export const pageScale = (): number => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** One of the site's own files. */
export async function fetchOwn(name: string, query = ""): Promise<Response> {
  const response = await fetch(name + query);
  // Some hosts answer for a file that they lack with a page, and say that all is well.
  const isStray = !name.endsWith(".html") && response.headers.get("Content-Type")?.startsWith("text/html");
  if (!response.ok || isStray) throw new Error(`${name}: ${String(response.status)}`);
  return response;
}

export function download(contents: BlobPart, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(create("a"), { href, download: name }).click();
  // Safari reads the blob only after it has asked whether to allow the download.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, DOWNLOAD_MS);
}

/** Unlike a blob's own `text`, this follows a byte order mark, so it reads the UTF-16 that Windows may save. */
export function textOf(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file, "utf-8");
  return new Promise((resolve, reject) => {
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error(reader.error?.message));
    };
  });
}

/** A sandboxed frame may not submit a form, and gets no event for it. Enter still clicks the form's button. */
export function onSubmit(form: HTMLFormElement, act: (fields: object) => void): void {
  find("button", HTMLButtonElement, form).addEventListener("click", (event) => {
    event.preventDefault();
    act(Object.fromEntries(new FormData(form)));
  });
}

/** Has `button` open a hidden file input. The same file can be chosen twice running. */
export function onFiles(
  button: HTMLElement,
  picker: HTMLInputElement,
  open: (files: [File, ...File[]]) => Promise<void>,
): void {
  button.addEventListener("click", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    const [first, ...rest] = picker.files ?? [];
    picker.value = "";
    if (first) void open([first, ...rest]);
  });
}

export function onClick(selector: string, act: (button: HTMLElement) => void): void {
  for (const button of document.querySelectorAll<HTMLElement>(selector)) {
    button.addEventListener("click", () => {
      act(button);
    });
  }
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
