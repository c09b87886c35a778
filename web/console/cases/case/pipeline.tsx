import { Check, Minus, Pin } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Decision } from "../../../../src/decide/decision.ts";
import type { StepName } from "../../../../src/shop/vocabulary.ts";
import { useReview } from "./review.ts";

const STEPS: Record<StepName, string> = {
  understand: "Understand",
  lookup: "Look up",
  eligibility: "Eligibility",
  fraud: "Fraud",
  remedy: "Remedy",
  authority: "Authority",
  draft: "Draft",
};

const ICONS = { ran: Check, kept: Pin, skipped: Minus };

/** The steps of one run. A step that it did not run was kept from the run before, or else never reached. */
export function Steps({ ran, trace }: { ran: readonly StepName[]; trace: Decision["trace"] }): ReactNode {
  const [opened, setOpened] = useState<StepName>();
  const notesOf = (name: StepName): string[] => [
    ...new Set(trace.flatMap(({ step, note }) => (step === name ? note : []))),
  ];
  return (
    <div className="pipeline">
      <ol aria-label="Steps of the decision">
        {(Object.keys(STEPS) as StepName[]).map((step) => {
          const state = ran.includes(step) ? "ran" : notesOf(step).length > 0 ? "kept" : "skipped";
          const Icon = ICONS[state];
          return (
            <li key={step} className={state}>
              <button
                type="button"
                aria-expanded={opened === step}
                onClick={() => setOpened(opened === step ? undefined : step)}
              >
                <span className="step-mark">
                  <Icon />
                </span>
                <span className="step-name">{STEPS[step]}</span> <span className="step-state">{state}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {opened && (
        <ul className="step-notes">
          {notesOf(opened).map((note) => (
            <li key={note}>{note}</li>
          ))}
          {notesOf(opened).length === 0 && <li className="muted">The decision did not need this step.</li>}
        </ul>
      )}
    </div>
  );
}

export function Pipeline(): ReactNode {
  const { runs, decision } = useReview().shown;
  return <Steps ran={runs.at(-1)?.steps ?? []} trace={decision.trace} />;
}
