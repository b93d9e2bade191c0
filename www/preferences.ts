// The student's settings. The page's address overrides what is stored, and "auto" leaves a choice to the browser.

import { PARAMETERS, type Parameters } from "./parameters";
import { type Language, languageOf, speak } from "./words";

const KEY = "deepstitch.preferences";
const HEADER = { format: "deepstitch-preferences", version: 1 };
const DARK_SYSTEM = matchMedia("(prefers-color-scheme: dark)");

const USUAL = { lang: "auto", hand: "right", theme: "auto", skin: "3", quality: "auto" };
type Name = keyof typeof USUAL;
export type Preferences = Record<Name, string>;
const NAMES = Object.keys(USUAL) as Name[];

const SKIN_TONES = [
  [240, 205, 187],
  [229, 183, 157],
  [212, 161, 129],
  [186, 136, 97],
  [143, 96, 66],
  [96, 63, 47],
];
export const skinColour = ({ skin }: Preferences): number[] => SKIN_TONES[Number(skin) - 1] ?? [];

function stored(): Partial<Record<string, unknown>> {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as object) };
  } catch {
    return {};
  }
}

/** Only what was changed, so that a choice in one link does not outlast it. */
function store(name: Name, value: string): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...HEADER, ...stored(), [name]: value }));
  } catch {
    // A sandboxed frame has no storage, and the setting then lasts until the page is closed.
  }
}

export function readPreferences(parameters: Parameters): Preferences {
  const kept = stored();
  const value = (name: Name): string => parameters[name] ?? PARAMETERS[name].read(String(kept[name])) ?? USUAL[name];
  return Object.fromEntries(NAMES.map((name) => [name, value(name)])) as Preferences;
}

export function applyPreferences(preferences: Preferences): void {
  const { lang, hand, theme } = preferences;
  const language: Language = [lang, ...navigator.languages].map(languageOf).find((found) => found) ?? "en";
  speak(language);
  const automatic = DARK_SYSTEM.matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { hand, theme: theme === "auto" ? automatic : theme });
  document.documentElement.style.setProperty("--skin", `rgb(${skinColour(preferences).join()})`);
}

/** Takes a host's choices, which are not stored. Null gives one back to the student. */
export type Prefer = (settings: Record<string, unknown>) => void;

function chosen(name: Name, given: unknown): string {
  if (given === null || given === "") return readPreferences({})[name];
  const value = typeof given === "string" ? PARAMETERS[name].read(given.trim()) : undefined;
  if (value === undefined) throw new Error(`${name} must be one of ${PARAMETERS[name].values.join(", ")}`);
  return value;
}

export function listenToPreferences(preferences: Preferences, changed: () => void): Prefer {
  const fields = document.querySelectorAll<HTMLSelectElement>("#settings select");
  DARK_SYSTEM.addEventListener("change", () => {
    applyPreferences(preferences);
  });
  for (const field of fields) {
    const name = field.name as Name;
    field.value = preferences[name];
    field.addEventListener("change", () => {
      preferences[name] = field.value;
      store(name, field.value);
      applyPreferences(preferences);
      changed();
    });
  }
  return (settings) => {
    const given = NAMES.filter((name) => settings[name] !== undefined);
    Object.assign(preferences, Object.fromEntries(given.map((name) => [name, chosen(name, settings[name])])));
    for (const field of fields) field.value = preferences[field.name as Name];
    applyPreferences(preferences);
    changed();
  };
}
