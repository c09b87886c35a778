import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "../../shell/session.ts";
import { Badge } from "../../ui/badge.tsx";
import { duration } from "../../ui/format.ts";

const HOUR_MS = 3_600_000;
const DUE_SOON = 0.75;

/** How long a case has waited for the shop, against the service target. When it is not the shop's turn, its age. */
export function Age({ createdAt, waitingSince }: { createdAt: string; waitingSince?: string | null }): ReactNode {
  const { now, serviceTargetHours } = useSession();
  const ageMs = Date.parse(now) - Date.parse(waitingSince ?? createdAt);
  const targetMs = serviceTargetHours * HOUR_MS;
  const late = ageMs > targetMs;
  const title = waitingSince
    ? `Waiting for ${duration(ageMs)}. The service target is ${serviceTargetHours}h.`
    : `Opened ${duration(ageMs)} ago.`;
  return (
    <span className="age" title={title}>
      {waitingSince && ageMs >= targetMs * DUE_SOON ? (
        <Badge tone={late ? "bad" : "warn"} icon={Clock}>
          {duration(Math.abs(ageMs - targetMs))} {late ? "overdue" : "left"}
        </Badge>
      ) : (
        duration(ageMs)
      )}
    </span>
  );
}
