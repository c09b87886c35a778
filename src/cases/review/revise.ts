import { InputError } from "../../base/errors.ts";
import { isRefusal, type Refusal, refuse } from "../../base/refusal.ts";
import { localDate } from "../../base/time.ts";
import { validate } from "../../base/validate.ts";
import { conclude } from "../../decide/conclusion.ts";
import { type Decision, decisionOf } from "../../decide/decision.ts";
import { choicesIn } from "../../decide/facts/items.ts";
import { publicDraft } from "../../decide/letters/letter.ts";
import { type CaseState, type Draft, outputOf } from "../../decide/state.ts";
import { editedText } from "../../decide/steps/draft/draft.ts";
import { type Engine, now, type Reviewer } from "../../engine/engine.ts";
import type { Correction } from "../../language/correction.ts";
import { describeCorrection } from "../../language/feedback/describe-correction.ts";
import type { Policy } from "../../policy/policy.ts";
import type { StepName } from "../../shop/vocabulary.ts";
import { policyAt } from "../../shop-data/policies.ts";
import { touchesOfRecord } from "../../store/lock-names.ts";
import { editRecord } from "../../store/records.ts";
import { lock } from "../../store/transaction.ts";
import { type Decided, decide } from "../graph/run-decision.ts";
import { saveDecision } from "../graph/save-decision.ts";
import { allows } from "../lifecycle.ts";
import type { CaseRecord } from "../record.ts";
import { auditCase, changeCase, loadCase } from "../storage/case-rows.ts";
import { loadCheckpoint } from "../storage/checkpoints.ts";
import { factEdits } from "./fact-edits.ts";
import { proposeExamples } from "./propose-examples.ts";
import { readReview } from "./read-review.ts";
import { reopened } from "./reopen.ts";
import { signed, withItemDetails, withQuestionsTranslated } from "./sign-corrections.ts";
import { uselessCorrection } from "./usable-corrections.ts";
import { applyVerdict, type Review, reviewSchema, verdictRefusal } from "./verdict.ts";

const MOST_CORRECTIONS = 200;

interface Prepared {
  record: CaseRecord;
  policy: Policy;
  corrections: Correction[];
  reason?: string;
  decided: Decided;
  /** The names of the records that the corrections change. */
  edited: string[];
  day: { today: string; timeZone: string; currency: string };
}

function stopped(refusal: Refusal, understood: Correction[] = []): Refusal {
  return understood.length > 0 ? { ...refusal, understood } : refusal;
}

/** A correction reopens a refused case only if it changes the answer, or the customer would be refused twice. */
function stillRefused(state: CaseState): Refusal | undefined {
  const { outcome, reason } = conclude(state);
  if (outcome !== "reject") return undefined;
  return refuse("unusable", `The request would still be refused. ${reason} To allow it, add "make an exception".`);
}

async function prepare(engine: Engine, id: string, review: Review, reviewer: Reviewer): Promise<Prepared | Refusal> {
  const { db } = engine.store;
  const text = review.feedback?.trim();
  if (!text && !review.corrections?.length) throw new InputError("revise needs feedback or corrections");
  const record = await loadCase(db, id);
  if (isRefusal(record)) return record;
  const refusal = verdictRefusal(record, review, reviewer);
  if (refusal) return refusal;
  const { state, seq } = record;
  if (state.corrections.length >= MOST_CORRECTIONS)
    return refuse("conflict", `A case takes at most ${MOST_CORRECTIONS} corrections.`);

  const policy = await policyAt(engine, db, record.policyVersion);
  const { timeZone, currency } = policy.settings;
  const day = {
    today: localDate(now(engine), timeZone),
    timeZone,
    currency: state.lookup?.facts.order?.currency ?? currency,
  };
  const advice = [...record.advice];
  const read = text ? await readReview(engine, text, record, policy, day, advice) : { corrections: [] };
  if ("unclear" in read) return stopped(refuse("unusable", read.unclear), read.understood);
  const given = withItemDetails([...read.corrections, ...(review.corrections ?? [])], state);
  const corrections = await withQuestionsTranslated(engine, given, state, advice);
  const reason = [review.reason, read.reason].filter(Boolean).join("; ") || undefined;
  const edits = await factEdits(corrections, { db, state, ...day });
  if (isRefusal(edits)) return stopped(edits, read.corrections);

  const reopens = allows(record, "reopen");
  const revision = { corrections: signed(corrections, state, reviewer.name, reason) };
  const checkpoint = await loadCheckpoint(db, record);
  const decided = await decide(engine, {
    state: reopens ? reopened(state, reviewer) : state,
    policy,
    advice,
    seq,
    revision,
    checkpoint,
    edits: edits.map(({ edited }) => edited),
  });
  const useless =
    uselessCorrection(decided.state, corrections, policy) ?? (reopens ? stillRefused(decided.state) : undefined);
  const edited = edits.flatMap(({ edited }) => touchesOfRecord(edited));
  return useless ? stopped(useless, read.corrections) : { record, policy, corrections, reason, decided, day, edited };
}

/**
 * Runs the steps that a correction concerns again, reopening the case if it was refused. It then waits for a verdict,
 * as its next version. A question for the customer is sent at once, and the case waits for the answer.
 */
export async function revise(
  engine: Engine,
  id: string,
  review: Review,
  reviewer: Reviewer,
): Promise<CaseRecord | Refusal> {
  const prepared = await prepare(engine, id, review, reviewer);
  if (isRefusal(prepared)) return prepared;
  const { corrections, reason, decided, day } = prepared;
  const asks = !engine.shadow && corrections.some(({ kind }) => kind === "ask");
  return changeCase(engine, id, reviewer.name, async (caseTx) => {
    const { change, record } = caseTx;
    await lock(change.tx, prepared.edited);
    // The records are edited as they are now, which may not be as they were when the steps read them.
    const edits =
      verdictRefusal(record, { ...review, version: prepared.record.version }, reviewer) ??
      (await factEdits(corrections, { db: change.tx, state: record.state, ...day }));
    if (isRefusal(edits)) return edits;
    if (allows(record, "reopen")) await applyVerdict(caseTx, { verdict: "reopen" });
    await applyVerdict(caseTx, { ...review, corrections, reason }, async () => {
      for (const { edited, facts } of edits) {
        await editRecord(change.tx, edited);
        await auditCase(change, record, "record.corrected", { facts });
      }
    });
    await saveDecision(caseTx, decided, { signed: asks });
    await proposeExamples(caseTx, corrections);
    return record;
  });
}

export interface RevisionPreview {
  corrections: Correction[];
  /** How each correction was understood, in a sentence. */
  readAs: string[];
  /** The words that were kept as the reason, and change nothing. */
  reason: string | null;
  steps: StepName[];
  decision: Decision;
  message: Draft;
  /** A draft that a reviewer wrote would be replaced by one from the template. */
  replacesEditedDraft: boolean;
}

/** How feedback is read and what it would change. Nothing is stored. */
export async function previewRevision(
  engine: Engine,
  id: string,
  input: object,
  reviewer: Reviewer,
): Promise<RevisionPreview | Refusal> {
  const prepared = await prepare(engine, id, validate(reviewSchema, { ...input, verdict: "revise" }), reviewer);
  if (isRefusal(prepared)) return prepared;
  const { record, corrections, reason, decided, policy, day } = prepared;
  const lines = choicesIn(decided.state.lookup?.facts ?? { products: [] });
  return {
    corrections,
    readAs: corrections.map((correction) => describeCorrection(correction, day.currency, lines)),
    reason: reason ?? null,
    steps: decided.steps,
    decision: decisionOf(decided.state, policy.settings.currency),
    message: publicDraft(outputOf(decided.state, "draft").draft),
    replacesEditedDraft: Boolean(editedText(record.state)) && !editedText(decided.state),
  };
}
