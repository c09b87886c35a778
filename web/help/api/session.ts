import { useSyncExternalStore } from "react";
import { recall, remember } from "./storage.ts";

export interface Session {
  token?: string;
  thread?: string;
  /** The token was turned down. */
  expired?: boolean;
  /** The launcher opened this page, and can close it. */
  launched?: boolean;
}

export const isFramed = window.parent !== window;

let session: Session = { token: recall("token"), thread: recall("thread") };
const listeners = new Set<() => void>();

function update(change: Session): void {
  session = { ...session, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useSession = (): Session => useSyncExternalStore(subscribe, () => session);

export function openThread(thread: string | undefined): void {
  remember("thread", thread);
  update({ thread });
}

/** After a sign-in has ended, a message that the shop takes begins a conversation that needs none. */
export function threadAnswered(thread: string): void {
  openThread(thread);
  update({ expired: false });
}

export function signIn(token: string, { keep = true } = {}): void {
  remember("token", keep ? token : undefined);
  update({ token, expired: false });
}

export function expire(): void {
  remember("token", undefined);
  update({ token: undefined, expired: true });
}

export function signOut(): void {
  for (const key of ["token", "thread", "draft", "attempts"] as const) remember(key, undefined);
  update({ token: undefined, thread: undefined, expired: false });
}

/** Takes the shop's token out of the address, so that it is in no bookmark, history entry or copied link. */
export function readFragment(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("token") && !given.has("launched")) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (given.has("launched")) update({ launched: isFramed });
  const token = given.get("token")?.replace(/[^\w.-]/g, "");
  // A frame is handed the token on each visit. One that was kept would outlive the customer's sign-out at the shop.
  if (token) signIn(token, { keep: !isFramed });
}
