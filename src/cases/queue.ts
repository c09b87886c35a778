import { sql } from "kysely";
import type { Db } from "../store/store.ts";
import { type Engine, makeChange, now } from "./engine.ts";

const PRESENT_FOR_MS = 30_000;

export interface QueueCounts {
  review: number;
  senior: number;
  customer: number;
  goods: number;
  executing: number;
  attention: number;
}

const VIEW_OF: Record<string, keyof QueueCounts> = {
  awaiting_review: "review",
  awaiting_customer: "customer",
  awaiting_return: "goods",
  executing: "executing",
  needs_attention: "attention",
};

export async function queueCounts(db: Db): Promise<QueueCounts> {
  const rows = await db
    .selectFrom("cases")
    .select(["status", "gate", sql<number>`count(*)`.as("cases")])
    .where("status", "<>", sql.lit("resolved"))
    .groupBy(["status", "gate"])
    .execute();
  const counts: QueueCounts = { review: 0, senior: 0, customer: 0, goods: 0, executing: 0, attention: 0 };
  for (const { status, gate, cases } of rows) {
    const view = status === "awaiting_review" && gate === "senior" ? "senior" : VIEW_OF[status];
    if (view) counts[view] += cases;
  }
  return counts;
}

const presentSince = (at: string): string => new Date(Date.parse(at) - PRESENT_FOR_MS).toISOString();

/** Says that somebody has a case open, in place of the one that they had before. `undefined` means none. */
export function markPresent(engine: Engine, caseId: string | undefined, name: string): Promise<void> {
  return makeChange(engine, name, async ({ tx, at }) => {
    await tx
      .deleteFrom("presence")
      .where((row) => row.or([row("name", "=", name), row("seen_at", "<", presentSince(at))]))
      .execute();
    if (caseId) await tx.insertInto("presence").values({ case_id: caseId, name, seen_at: at }).execute();
  });
}

export function othersPresent(engine: Engine, name: string): Promise<{ caseId: string; name: string }[]> {
  return engine.store.db
    .selectFrom("presence")
    .select(["case_id as caseId", "name"])
    .where("seen_at", ">=", presentSince(now(engine)))
    .where("name", "<>", name)
    .execute();
}
