import { FlaskConical, Lightbulb } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { Suggestion } from "../../../src/studio/insights/report.ts";
import { useDraft } from "../policy/draft.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

export function Suggestions({ suggestions }: { suggestions: Suggestion[] }): ReactNode {
  const [, navigate] = useLocation();
  const [draft, setDraft] = useDraft();
  const [asking, setAsking] = useState<Suggestion>();
  const wouldLoseWork = draft !== undefined && !suggestions.some(({ source }) => source === draft.source);
  function backtest({ source, basedOn }: Suggestion): void {
    setDraft({ source, basedOn });
    navigate("/policy/backtest");
  }
  return (
    <>
      {suggestions.map((suggestion) => (
        <section key={suggestion.title} className="suggestion" aria-label={`Suggestion: ${suggestion.title}`}>
          <Lightbulb />
          <div className="grow">
            <h2>{suggestion.title}</h2>
            <p className="muted">{suggestion.evidence}</p>
          </div>
          <Button icon={FlaskConical} onClick={() => (wouldLoseWork ? setAsking(suggestion) : backtest(suggestion))}>
            Backtest this
          </Button>
        </section>
      ))}
      {asking && (
        <Dialog
          title="Replace your draft?"
          description="You have an unpublished draft of the policy. The suggestion would take its place."
          onClose={() => setAsking(undefined)}
          submit={{ label: "Replace and backtest", danger: true, run: () => backtest(asking) }}
        />
      )}
    </>
  );
}
