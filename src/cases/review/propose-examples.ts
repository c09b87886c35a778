import { bodyOf } from "../../language/answers/courtesies.ts";
import type { Correction } from "../../language/correction.ts";
import { isLabel } from "../../shop-data/reader-examples.ts";
import { askerKey } from "../../store/find-records.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { nextSeq, type Tx } from "../../store/store.ts";
import { lock } from "../../store/transaction.ts";
import { askerOf } from "../record.ts";
import { auditCase, type CaseTransaction } from "../storage/case-rows.ts";
import { masked, personalDetails } from "./personal-details.ts";

const LONGEST_EXAMPLE = 500;
const MOST_PENDING = 500;
const MOST_SENTENCES_WEIGHED = 40;
const FEWEST_WORDS = 2;

/** The label that the corrections set: `null` if they only remove one, and `undefined` if they do not affect it. */
export function labelIn(corrections: readonly Correction[]): string | null | undefined {
  const topic = corrections.findLast((each) => each.kind === "topic");
  const intent = corrections.findLast((each) => each.kind === "intent");
  if (!topic && !intent) return undefined;
  return topic?.topic ?? (intent && intent.intent !== "other" ? intent.intent : null);
}

/** The reader compares single sentences, so the example is the sentence most likely to express the label. */
async function keySentence(text: string, label: string): Promise<string | undefined> {
  const sentences = bodyOf(text)
    .flat()
    .filter(
      (sentence) => sentence.length <= LONGEST_EXAMPLE && (sentence.match(/\p{L}+/gu)?.length ?? 0) >= FEWEST_WORDS,
    )
    .slice(0, MOST_SENTENCES_WEIGHED);
  const { scoresOf } = await import("../../language/message/tagging/tagger.ts");
  const weighed = sentences.map((sentence) => {
    const scores: Record<string, number> = scoresOf(sentence);
    return { sentence, weight: (scores[label] ?? 0) - (scores.none ?? 0) };
  });
  return weighed.sort((a, b) => b.weight - a.weight)[0]?.sentence;
}

async function dropOldestPending(tx: Tx): Promise<void> {
  const pending = tx.selectFrom("reader_examples").select("seq").where("status", "=", "pending");
  const last = await pending.orderBy("seq", "desc").limit(1).offset(MOST_PENDING).executeTakeFirst();
  if (last)
    await tx.deleteFrom("reader_examples").where("status", "=", "pending").where("seq", "<=", last.seq).execute();
}

/**
 * Correcting a topic or intent makes the message a pending example. A case has at most one, from its last correction.
 */
export async function proposeExamples(
  { engine, change, record, policy }: CaseTransaction,
  corrections: readonly Correction[],
): Promise<void> {
  const label = labelIn(corrections);
  if (label === undefined) return;
  const { tx, at, by } = change;
  await tx.deleteFrom("reader_examples").where("case_id", "=", record.id).where("status", "=", "pending").execute();

  const { request, ask } = record.state.turns.find((turn) => turn.ask?.topic !== "greeting") ?? record.state.turns[0];
  if (label === null || !isLabel(label, policy) || !ask || label === (ask.topic ?? ask.intent)) return;
  const sentence = await keySentence(ask.text || request.text || request.subject || "", label);
  if (!sentence) return;
  const text = masked(sentence, personalDetails(record));
  await lock(tx, [LOCKS.readerExamples]);
  const twin = tx.selectFrom("reader_examples").select("id").where("text", "=", text).where("label", "=", label);
  if (await twin.executeTakeFirst()) return;

  const id = engine.newId("EX", 8);
  await tx
    .insertInto("reader_examples")
    .values({
      ...{ seq: nextSeq("reader_examples"), id, text, label, status: "pending" },
      ...{ case_id: record.id, asker: askerKey(askerOf(record.state)), created_at: at, created_by: by },
    })
    .execute();
  await dropOldestPending(tx);
  await auditCase(change, record, "example.proposed", { facts: { exampleId: id, label } });
}
