import { sql } from "kysely";
import { addMs } from "../../base/time.ts";
import { type Engine, makeChange, now } from "../../engine/engine.ts";
import { PRIORITIES, type Priority } from "../../shop/topics.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Db } from "../../store/store.ts";

const PRESENT_FOR_MS = 30_000;

export interface QueueCounts {
  review: number;
  senior: number;
  customer: number;
  payment: number;
  goods: number;
  executing: number;
  attention: number;
}

const VIEW_OF: Record<string, keyof QueueCounts> = {
  awaiting_review: "review",
  awaiting_customer: "customer",
  awaiting_payment: "payment",
  awaiting_return: "goods",
  executing: "executing",
  needs_attention: "attention",
};

function viewOf(status: string, gate: string): keyof QueueCounts | undefined {
  return status === "awaiting_review" && gate === "senior" ? "senior" : VIEW_OF[status];
}

export async function queueCounts(db: Db): Promise<QueueCounts> {
  const rows = await db
    .selectFrom("cases")
    .select(["status", "gate", sql<number>`count(*)`.as("cases")])
    .where("status", "<>", sql.lit("resolved"))
    .groupBy(["status", "gate"])
    .execute();
  const counts: QueueCounts = { review: 0, senior: 0, customer: 0, payment: 0, goods: 0, executing: 0, attention: 0 };
  for (const { status, gate, cases } of rows) {
    const view = viewOf(status, gate);
    if (view) counts[view] += cases;
  }
  return counts;
}

export interface TopicCount {
  view: keyof QueueCounts;
  /** A topic or, for cases that have none, an intent. */
  topic: string;
  priority: Priority;
  cases: number;
}

/** The open cases of each view, topic and priority: the most pressing first, and then the most numerous. */
export async function topicCounts(db: Db): Promise<TopicCount[]> {
  const rows = await db
    .selectFrom("cases")
    .select(["status", "gate", "priority", "topic", "intent", sql<number>`count(*)`.as("cases")])
    .where("status", "<>", sql.lit("resolved"))
    .groupBy(["status", "gate", "priority", "topic", "intent"])
    .execute();
  const counts = new Map<string, TopicCount>();
  for (const { status, gate, cases, ...row } of rows) {
    const [view, priority, topic] = [viewOf(status, gate), PRIORITIES[row.priority], row.topic ?? row.intent];
    const key = `${view} ${priority} ${topic}`;
    if (view && priority) counts.set(key, { view, topic, priority, cases: cases + (counts.get(key)?.cases ?? 0) });
  }
  const rankOf = ({ priority }: TopicCount): number => PRIORITIES.indexOf(priority);
  return [...counts.values()].sort(
    (a, b) => rankOf(a) - rankOf(b) || b.cases - a.cases || a.topic.localeCompare(b.topic, "en"),
  );
}

const presentSince = (at: string): string => addMs(at, -PRESENT_FOR_MS);

/** Records which case somebody is viewing, replacing their previous one. `undefined` means none. */
export function markPresent(engine: Engine, caseId: string | undefined, name: string): Promise<void> {
  return makeChange(
    engine,
    name,
    async ({ tx, at }) => {
      await tx
        .deleteFrom("presence")
        .where((row) => row.or([row("name", "=", name), row("seen_at", "<", presentSince(at))]))
        .execute();
      if (caseId) await tx.insertInto("presence").values({ case_id: caseId, name, seen_at: at }).execute();
    },
    [LOCKS.presence],
  );
}

export function othersPresent(engine: Engine, name: string): Promise<{ caseId: string; name: string }[]> {
  return engine.store.db
    .selectFrom("presence")
    .select(["case_id as caseId", "name"])
    .where("seen_at", ">=", presentSince(now(engine)))
    .where("name", "<>", name)
    .execute();
}
