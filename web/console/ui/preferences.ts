type Preference = "theme" | "shortcuts";

// A browser that blocks storage throws on any use of it. A choice then lasts until the page is left.
const chosen = new Map<Preference, string>();

export function readPreference(name: Preference): string | null {
  try {
    return chosen.get(name) ?? localStorage.getItem(`redress.${name}`);
  } catch {
    return null;
  }
}

export function writePreference(name: Preference, value: string): void {
  chosen.set(name, value);
  try {
    localStorage.setItem(`redress.${name}`, value);
  } catch {}
}
