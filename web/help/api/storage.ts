type Key = "token" | "thread" | "draft" | "attempts";

// In another site's frame even naming `sessionStorage` can throw. The page then remembers until it is closed.
const memory = new Map<Key, string | undefined>();

export function recall(key: Key): string | undefined {
  if (memory.has(key)) return memory.get(key);
  try {
    return sessionStorage.getItem(`redress.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, value: string | undefined): void {
  memory.set(key, value);
  try {
    if (value) sessionStorage.setItem(`redress.${key}`, value);
    else sessionStorage.removeItem(`redress.${key}`);
  } catch {
    // It is in memory.
  }
}
