import { useEffect, useState } from "react";
import { refresh } from "./queries.ts";

const GATHER_MS = 250;
const BETWEEN_REFRESHES_MS = 1500;
/** The server ends each stream after two minutes, so a short gap is no fault. */
const GRACE_MS = 4000;

/** Keeps the screen up to date from the server's events, and gives whether they are arriving. */
export function useLiveUpdates(): boolean {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let source: EventSource | undefined;
    let due: number | undefined;
    let lost: number | undefined;
    let refreshedAt = 0;

    function refreshSoon(): void {
      due ??= window.setTimeout(
        () => {
          due = undefined;
          refreshedAt = Date.now();
          void refresh();
        },
        Math.max(GATHER_MS, refreshedAt + BETWEEN_REFRESHES_MS - Date.now()),
      );
    }
    function onLost(): void {
      setConnected(false);
      refreshSoon();
      // The browser retries a dropped stream by itself, but gives up on a refused one.
      if (source?.readyState === EventSource.CLOSED) connect();
    }
    // A browser has six connections to a server, so a tab that is out of sight gives its own up.
    function connect(): void {
      source?.close();
      window.clearTimeout(lost);
      if (document.hidden) return;
      source = new EventSource("/v1/events");
      source.onmessage = refreshSoon;
      source.onopen = () => {
        window.clearTimeout(lost);
        setConnected(true);
        refreshSoon();
      };
      source.onerror = () => {
        window.clearTimeout(lost);
        lost = window.setTimeout(onLost, source?.readyState === EventSource.CLOSED ? GRACE_MS : GRACE_MS / 2);
      };
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      document.removeEventListener("visibilitychange", connect);
      source?.close();
      window.clearTimeout(due);
      window.clearTimeout(lost);
    };
  }, []);
  return connected;
}
