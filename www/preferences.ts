// The student's settings. The page's address overrides what is stored, and "auto" leaves a choice to the browser.

import { find } from "./dom";
import { type Language, LANGUAGES, languageOf, speak } from "./words";

const KEY = "deepstitch.preferences";
const HEADER = { format: "deepstitch-preferences", version: 1 };
const DARK_SYSTEM = matchMedia("(prefers-color-scheme: dark)");

/** The first of each is its default. */
const CHOICES = {
  lang: ["auto", ...Object.keys(LANGUAGES)],
  hand: ["right", "left"],
  theme: ["auto", "light", "dark"],
  skin: ["3", "1", "2", "4", "5", "6"],
  quality: ["auto", "low", "medium", "high"],
};
type Name = keyof typeof CHOICES;
export type Preferences = Record<Name, string>;
const NAMES = Object.keys(CHOICES) as Name[];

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

function choice(name: Name, typed: unknown): string | undefined {
  if (typeof typed !== "string") return undefined;
  const text = typed.trim().toLowerCase();
  return CHOICES[name].find((allowed) => allowed === text) ?? (name === "lang" ? languageOf(text) : undefined);
}

/** Also gives each parameter that had to be ignored: its name, its value, and what is allowed. */
export function readPreferences(query: URLSearchParams): [Preferences, [string, string, string][]] {
  const kept = stored();
  const value = (name: Name): string | undefined =>
    choice(name, query.get(name)) ?? choice(name, kept[name]) ?? CHOICES[name][0];
  const ignored = NAMES.filter((name) => query.get(name) && !choice(name, query.get(name)));
  return [
    Object.fromEntries(NAMES.map((name) => [name, value(name)])) as Preferences,
    ignored.map((name) => [name, query.get(name) ?? "", [...CHOICES[name]].sort().join(", ")]),
  ];
}

export function applyPreferences(preferences: Preferences): void {
  const { lang, hand, theme } = preferences;
  const language: Language = [lang, ...navigator.languages].map(languageOf).find((found) => found) ?? "en";
  speak(language);
  const automatic = DARK_SYSTEM.matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { hand, theme: theme === "auto" ? automatic : theme });
  document.documentElement.style.setProperty("--skin", `rgb(${skinColour(preferences).join()})`);
}

export function listenToPreferences(preferences: Preferences, changed: () => void): void {
  DARK_SYSTEM.addEventListener("change", () => {
    applyPreferences(preferences);
  });
  for (const name of NAMES) {
    const field = find(`#settings [name=${name}]`, HTMLSelectElement);
    field.value = preferences[name];
    field.addEventListener("change", () => {
      preferences[name] = field.value;
      store(name, field.value);
      applyPreferences(preferences);
      changed();
    });
  }
}
