import { Check, CircleHelp, MessageCircle, UserRound, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Decision } from "../../../src/decide/decision.ts";
import type { Stance } from "../../../src/studio/backtest/report.ts";
import { Badge, type BadgeProps } from "../ui/badge.tsx";
import { money } from "../ui/format.ts";

export const OUTCOMES: Record<Stance["outcome"], Omit<BadgeProps, "children"> & { text: string }> = {
  approve: { text: "Approved", tone: "good", icon: Check },
  reject: { text: "Refused", tone: "bad", icon: X },
  escalate: { text: "A person decides", tone: "warn", icon: UserRound },
  ask: { text: "Customer is asked", icon: CircleHelp },
  reply: { text: "Answered", icon: MessageCircle },
};

export const GATES: Record<Stance["gate"], string> = {
  none: "No signature",
  reviewer: "A reviewer signs",
  senior: "A senior signs",
};

export function OutcomeBadge({ outcome }: Pick<Stance, "outcome">): ReactNode {
  const { text, ...look } = OUTCOMES[outcome];
  return <Badge {...look}>{text}</Badge>;
}

export function Verdict({ decision: { outcome, gate, refund, charge } }: { decision: Decision }): ReactNode {
  return (
    <span className="row wrap">
      <OutcomeBadge outcome={outcome} />
      {refund && <b>{money(refund.amount, refund.currency)}</b>}
      {charge && <b>{money(charge.amount, charge.currency)} charged</b>}
      <span className="muted">{GATES[gate]}</span>
    </span>
  );
}
