// The language and the theme, and what else belongs to the person and to no game.
import { effect, signal } from "@preact/signals";
import i18next from "i18next";
import { en } from "../messages/en";
import { pl } from "../messages/pl";
import { ru } from "../messages/ru";

export const LANGUAGES = { en: "English", ru: "Русский", pl: "Polski" };
export type Message = keyof typeof en;

interface Settings {
  language: string;
  theme: "system" | "light" | "dark";
  /** The problems that were solved, such as "dots 17". */
  solved: string[];
}

const KEY = "cordon-settings";
const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in LANGUAGES) ?? "en";
const stored = (): Partial<Settings> => JSON.parse(localStorage.getItem(KEY) ?? "{}");
export const settings = signal<Settings>({ language, theme: "system", solved: [], ...stored() });

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...stored(), ...change };
  localStorage.setItem(KEY, JSON.stringify(settings.value));
}

addEventListener("storage", ({ key }) => key === KEY && (settings.value = { ...settings.value, ...stored() }));

// Preact puts text in as text, so nothing needs escaping.
i18next.init({
  resources: { en: { translation: en }, ru: { translation: ru }, pl: { translation: pl } },
  fallbackLng: "en",
  initAsync: false,
  interpolation: { escapeValue: false },
});

export function t(message: Message, values: Record<string, string | number> = {}): string {
  return i18next.t(message, { lng: settings.value.language, replace: values });
}

effect(() => {
  document.documentElement.lang = settings.value.language;
  document.documentElement.dataset.theme = settings.value.theme;
  document.title = t("title");
});
