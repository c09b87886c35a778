import { useEffect, useState } from "react";
import { isFramed } from "./api/session.ts";
import type { Kind } from "./returns/form.ts";

export type Screen = { name: "home" } | { name: "chat" } | { name: "guided"; kind: Kind; step: number };

/** A phone's back button goes back a screen. In a frame the history is the shop's, and is left alone. */
export function useScreen(first: Screen): [Screen, (next: Screen) => void] {
  const [screen, setScreen] = useState<Screen>((history.state as Screen | null) ?? first);
  useEffect(() => {
    if (!isFramed && !history.state) history.replaceState(screen, "");
  }, [screen]);
  useEffect(() => {
    // A new fragment, which brings a token, comes with no state and leaves the screen as it is.
    const restore = ({ state }: PopStateEvent): void => setScreen((shown) => (state as Screen | null) ?? shown);
    addEventListener("popstate", restore);
    return () => removeEventListener("popstate", restore);
  }, []);
  function show(next: Screen): void {
    if (!isFramed && JSON.stringify(next) !== JSON.stringify(history.state)) history.pushState(next, "");
    setScreen(next);
  }
  return [screen, show];
}
