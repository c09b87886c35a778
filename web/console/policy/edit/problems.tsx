import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, LoaderCircle, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { BlockView, DraftView } from "../../../../src/studio/editor/draft-view.ts";
import type { DraftEdit } from "../../../../src/studio/editor/edit-draft.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { capital, count } from "../../ui/format.ts";
import { Verdict } from "../labels.tsx";
import { edited, type Studio } from "../studio.ts";

type Example = Extract<BlockView, { kind: "example" }>;

interface ExampleProps {
  studio: Studio;
  example: Example;
  onClose: () => void;
}

/** An example fails either because the change is wrong or because the example is old, and only a person knows which. */
function StaleExample({ studio, example: { line, decision, ...example }, onClose }: ExampleProps): ReactNode {
  const [name, setName] = useState(example.name);
  const change = useMutation({
    mutationFn: (edit: DraftEdit) => edited(studio.source, edit),
    onSuccess(source) {
      studio.replace(source);
      onClose();
    },
  });
  return (
    <Dialog
      title="Is the new result right?"
      description="If your change was meant to alter this case, update the example. If not, cancel and mend the rule."
      onClose={onClose}
      change={change}
      submit={{
        label: "Expect this result",
        disabled: !decision,
        run: () => change.mutate({ type: "accept_example", line, name }),
      }}
    >
      {decision ? (
        <div className="card stack tight">
          <Verdict decision={decision} />
          <p>{decision.reason}</p>
        </div>
      ) : (
        <p>This example cannot be run, so it has no result. Mend its text, or remove it.</p>
      )}
      <TextField
        label="The example's name"
        hint="Reword it if it names the old result."
        required
        maxLength={200}
        value={name}
        onChange={setName}
      />
      <div>
        <Button disabled={change.isPending} onClick={() => change.mutate({ type: "remove_example", line })}>
          Remove the example instead
        </Button>
      </div>
    </Dialog>
  );
}

function summaryOf({ problems, sections }: DraftView): string {
  const blocks = sections.flatMap((section) => section.blocks);
  const [rules = 0, examples = 0] = ["rule", "example"].map(
    (kind) => blocks.filter((each) => each.kind === kind).length,
  );
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return count(errors, "error");
  return `No errors in ${count(rules, "rule")}${examples > 0 ? ` and ${count(examples, "example")}` : ""}`;
}

export function Problems({ studio, onShow }: { studio: Studio; onShow: (line: number) => void }): ReactNode {
  const { checked, check } = studio;
  const [stale, setStale] = useState<Example>();
  const view = checked ?? check.data;
  const failing = (view?.sections ?? [])
    .flatMap(({ blocks }) => blocks)
    .filter((block): block is Example => block.kind === "example" && block.passed === false);
  const [errors = [], warnings = []] = ["error", "warning"].map((kind) =>
    view?.problems.filter(({ severity }) => severity === kind),
  );
  const list = (problems: DraftView["problems"]): ReactNode => (
    <ul>
      {problems.map(({ line, message, severity }) => {
        const example = failing.find((each) => line >= each.line && line <= each.endLine);
        return (
          <li key={`${line} ${message}`} className={severity === "error" ? "tone-bad" : "tone-warn"}>
            {severity === "error" ? (
              <CircleAlert role="img" aria-label="Error" />
            ) : (
              <TriangleAlert role="img" aria-label="Warning" />
            )}
            <button type="button" className="grow" onClick={() => onShow(line)}>
              {capital(message)} {line > 1 && <span className="muted">Line&nbsp;{line}</span>}
            </button>
            {example && (
              <Button disabled={!checked} onClick={() => setStale(example)}>
                Update example
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
  return (
    <section className="problems" aria-label="Check">
      <p role="status" className={`row strong tone-${checked ? (checked.ok ? "good" : "bad") : "neutral"}`}>
        {checked?.ok ? <CircleCheck /> : checked || check.error ? <CircleAlert /> : <LoaderCircle className="spin" />}
        {checked ? summaryOf(checked) : check.error ? "Not checked" : "Checking…"}
      </p>
      {list(errors)}
      {warnings.length > 0 && (
        <details>
          <summary>{count(warnings.length, "warning")}: a person decides what no rule settles</summary>
          {list(warnings)}
        </details>
      )}
      {stale && <StaleExample studio={studio} example={stale} onClose={() => setStale(undefined)} />}
    </section>
  );
}
