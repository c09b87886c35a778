import { useEffect, useState } from "react";
import { refresh } from "./queries.ts";

const GATHER_MS = 200;
const BETWEEN_REFRESHES_MS = 1000;
/** The server ends each stream after two minutes, so a short gap is no fault. */
const GRACE_MS = 4000;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

let wanted = false;
let refreshing = false;

/** One refresh at a time. Each would otherwise cancel the last, and in a busy shop none would ever finish. */
async function refreshSoon(): Promise<void> {
  wanted = true;
  if (refreshing) return;
  refreshing = true;
  while (wanted) {
    await sleep(GATHER_MS);
    wanted = false;
    await refresh();
    await sleep(BETWEEN_REFRESHES_MS);
  }
  refreshing = false;
}

/** Keeps the screen up to date from the server's events, and gives whether they are arriving. */
export function useLiveUpdates(): boolean {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let source: EventSource | undefined;
    let lost: number | undefined;

    function stopWaiting(): void {
      window.clearTimeout(lost);
      lost = undefined;
    }
    function onLost(): void {
      stopWaiting();
      setConnected(false);
      void refreshSoon();
      // The browser retries a dropped stream by itself, but gives up on a refused one.
      if (source?.readyState === EventSource.CLOSED) connect();
    }
    // A browser has six connections to a server, so a tab that is out of sight gives its own up.
    function connect(): void {
      source?.close();
      stopWaiting();
      if (document.hidden) return;
      source = new EventSource("/v1/events");
      source.onmessage = refreshSoon;
      source.onopen = () => {
        stopWaiting();
        setConnected(true);
        void refreshSoon();
      };
      source.onerror = () => {
        lost ??= window.setTimeout(onLost, GRACE_MS);
      };
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      document.removeEventListener("visibilitychange", connect);
      source?.close();
      stopWaiting();
    };
  }, []);
  return connected;
}
