import { useEffect, useEffectEvent } from "react";
import { readPreference } from "./preferences.ts";

const CHORD_MS = 1500;
const TYPING = "input:not([type=checkbox]), textarea, select, [contenteditable]";

/** A key as typed (`a`, `A`, `?`), or two in turn after `g` (`g o`). */
type Keys = Record<string, (() => void) | undefined>;
type Listener = (keys: string, repeat: boolean) => boolean;

const listeners = new Set<Listener>();
let chordAt = Number.NEGATIVE_INFINITY;

document.addEventListener("keydown", (event) => {
  if (event.metaKey || event.ctrlKey || event.altKey || event.key === "Shift") return;
  if (event.target instanceof Element && event.target.matches(TYPING)) return;
  if (document.querySelector("dialog[open], :popover-open") || readPreference("shortcuts") === "off") return;
  const keys = event.timeStamp - chordAt < CHORD_MS ? `g ${event.key}` : event.key;
  chordAt = keys === "g" ? event.timeStamp : Number.NEGATIVE_INFINITY;
  if ([...listeners].some((listener) => listener(keys, event.repeat))) event.preventDefault();
});

/** Shortcuts, for as long as no field or dialog has the keyboard. A key that is held down acts once, unless `repeats`. */
export function useKeys(keys: Keys, { repeats = false } = {}): void {
  const onKeys = useEffectEvent<Listener>((typed, repeat) => {
    const act = keys[typed];
    if (act && (repeats || !repeat)) act();
    return Boolean(act);
  });
  useEffect(() => {
    const listener: Listener = (typed, repeat) => onKeys(typed, repeat);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}
