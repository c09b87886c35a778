import { readPreference } from "../ui/preferences.ts";

export type Theme = "system" | "light" | "dark";

export function storedTheme(): Theme {
  const theme = readPreference("theme");
  return theme === "light" || theme === "dark" ? theme : "system";
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}
