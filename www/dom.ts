// Small helpers for a page that is redrawn from the simulator's status each frame.

export function find<T extends Element>(selector: string, kind: new () => T, within: ParentNode = document): T {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const html = (selector: string): HTMLElement => find(selector, HTMLElement);

/** Leaves unchanged text alone, so that screen readers do not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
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
