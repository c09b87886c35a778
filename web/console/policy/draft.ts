import { useSyncExternalStore } from "react";
import { useSession } from "../shell/session.ts";
import { toast } from "../ui/toast.tsx";

export interface Draft {
  source: string;
  /** The version that was live when the draft began. */
  basedOn: number;
}

// A browser that blocks storage, or has filled it, throws. The draft then lasts until the page is left.
const unsaved = new Map<string, string | null>();
const listeners = new Set<() => void>();

function read(key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, draft: Draft | undefined): void {
  const text = draft ? JSON.stringify(draft) : null;
  try {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    unsaved.delete(key);
  } catch {
    if (text && !unsaved.has(key))
      toast("This browser cannot save the draft, so a reload will lose it.", { bad: true });
    unsaved.set(key, text);
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

function parsed(text: string | null): Draft | undefined {
  try {
    const { source, basedOn } = JSON.parse(text ?? "{}");
    return typeof source === "string" && Number.isInteger(basedOn) ? { source, basedOn } : undefined;
  } catch {
    return undefined;
  }
}

/** This person's draft of the policy. It is kept in the browser, and shared by its tabs. */
export function useDraft(): [Draft | undefined, (draft: Draft | undefined) => void] {
  const key = `redress.draft.${useSession().name}`;
  return [parsed(useSyncExternalStore(subscribe, () => read(key))), (draft) => write(key, draft)];
}
