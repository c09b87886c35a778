/** `a`, `a and b`, `a, b and c`. */
export function listOf(words: readonly string[], joiner: "and" | "or" = "and"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${joiner} ${words.at(-1)}`;
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `wrong_size` as `wrong size`. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** Gives `text` a capital and closing punctuation. */
export function sentence(text: string): string {
  const opened = text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?!]["”]?$/.test(opened) ? opened : `${opened}.`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}
