import type { ReactNode } from "react";
import { useSession } from "../shell/session.ts";

/** A moment in the shop's time zone, which is the one that its windows count in. */
export function Time({ at, dateOnly }: { at: string; dateOnly?: boolean }): ReactNode {
  const { timeZone, now } = useSession();
  const date = new Date(at);
  const short = date.toLocaleString(undefined, {
    timeZone,
    day: "numeric",
    month: "short",
    year: at.slice(0, 4) === now.slice(0, 4) ? undefined : "numeric",
    ...(dateOnly ? {} : { hour: "numeric", minute: "2-digit" }),
  });
  return (
    <time dateTime={at} title={date.toLocaleString(undefined, { timeZone, dateStyle: "full", timeStyle: "long" })}>
      {short}
    </time>
  );
}
