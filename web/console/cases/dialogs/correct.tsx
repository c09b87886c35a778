import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { RevisionPreview } from "../../../../src/cases/revise.ts";
import type { Case } from "../../../../src/cases/view.ts";
import { api, path } from "../../api/client.ts";
import { TextField } from "../../ui/field.tsx";
import { toast } from "../../ui/toast.tsx";
import { useReview } from "../case/review.ts";
import { CaseDialog, useCaseChange } from "./case-dialog.tsx";
import { correctionsOf, type FieldRow } from "./correction-fields.ts";
import { CorrectionPreview } from "./correction-preview.tsx";
import { FieldRows } from "./field-rows.tsx";

/** The correction that most often unblocks a case like this one. */
function exampleFor({ decision: { outcome, remedy, signals }, identity }: Case): string {
  if (remedy) return "Refund 90%";
  if (signals.length > 0) return "Not fraud";
  if (outcome === "reject") return "Make an exception";
  return identity === "claimed" ? "Identity confirmed" : "Treat it as a return";
}

export function Correct(): ReactNode {
  const { shown } = useReview();
  const { id, version } = shown;
  const [text, setText] = useState("");
  const [rows, setRows] = useState<FieldRow[]>([]);
  const feedback = text.trim() || undefined;
  const preview = useMutation({
    mutationFn: () =>
      api.post<RevisionPreview>(path`/v1/cases/${id}/preview`, { version, feedback, corrections: correctionsOf(rows) }),
  });
  const apply = useCaseChange("review", () => toast("Corrected. The case now waits for a verdict."));
  const read = preview.data;

  const editing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      set(value);
      preview.reset();
      apply.reset();
    };
  // The corrections that were shown are sent, and not the words, which a model could read another way a second time.
  const submit = read
    ? {
        label: "Apply correction",
        run: () => apply.mutate({ verdict: "revise", corrections: read.corrections, note: feedback }),
      }
    : { label: "Preview", run: preview.mutate, disabled: !feedback && rows.length === 0 };

  return (
    <CaseDialog
      wide
      title="Correct this case"
      description="You see how it was read, and what changes, before it applies."
      submit={submit}
      change={read ? apply : preview}
    >
      <TextField
        label="What should change?"
        placeholder={exampleFor(shown)}
        hint="For example: “make an exception”, “store credit instead”, “send a replacement”, “waive the fee”."
        maxLength={5000}
        value={text}
        onChange={editing(setText)}
      />
      <FieldRows rows={rows} onChange={editing(setRows)} />
      <div aria-live="polite">{read && <CorrectionPreview preview={read} />}</div>
    </CaseDialog>
  );
}
