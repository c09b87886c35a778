import type { ReactNode } from "react";
import { useSession } from "../../shell/session.ts";
import { Button } from "../../ui/button.tsx";
import { type Review, type Task, useReview } from "./review.ts";

type Choice = [task: Task, label: string, shortcut: string];

const CORRECT: Choice = ["correct", "Correct", "c"];
const DENY: Choice = ["deny", "Deny", "d"];
const CLOSE: Choice = ["close", "Close", "w"];
const CALL_OFF: Choice = ["cancel", "Call off", "o"];
const RECEIVE: Choice = ["receive", "Receive goods", "v"];
const TRACK: Choice = ["track", "Tracking", "l"];

export function approveLabel({ shown: { decision } }: Review): string {
  return decision.outcome === "reject" ? "Confirm decline" : "Approve";
}

/** What can be done with the case as it stands, the likeliest first. */
function choicesFor(review: Review): Choice[] {
  const { status, decision, return: goods } = review.shown;
  const forGoods = goods?.expected.length ? [RECEIVE, TRACK] : [];
  switch (status) {
    case "awaiting_review":
      return decision.outcome === "escalate" && !decision.remedy
        ? [["correct", "Make a proposal", "c"], DENY, CLOSE]
        : [["approve", approveLabel(review), "a"], CORRECT, DENY, CLOSE];
    case "awaiting_customer":
      return [CLOSE];
    case "awaiting_return":
      return [...forGoods, CALL_OFF];
    case "needs_attention":
      return [["retry", "Retry", "t"], ["done", "Done by hand", "h"], CALL_OFF, ...forGoods];
    default:
      return forGoods;
  }
}

export function ActionBar(): ReactNode {
  const review = useReview();
  const { shown, newer, maySign, start } = review;
  const { shadow } = useSession();
  const needsSenior = shown.status === "awaiting_review" && !maySign;
  return (
    <footer className="action-bar">
      {choicesFor(review).map(([task, label, shortcut], index) => (
        <Button
          key={task}
          kind={index === 0 && task !== "close" ? "primary" : "plain"}
          shortcut={shortcut}
          disabled={Boolean(newer) || needsSenior}
          onClick={() => start(task)}
        >
          {label}
        </Button>
      ))}
      <span className="grow muted small action-note">
        {needsSenior ? "Only a senior can decide this case." : newer && "Look at the change first."}
      </span>
      <Button kind="quiet" shortcut="r" disabled={shadow} onClick={() => start("reply")}>
        Reply
      </Button>
    </footer>
  );
}
