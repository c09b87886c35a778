// What is stored about tickets: which are due to be read, which continue which, and where an agent has answered.

import { sql } from "kysely";
import { isRefusal } from "../../base/refusal.ts";
import type { Instant } from "../../base/time.ts";
import { applyCommand } from "../../cases/apply-command.ts";
import { allows } from "../../cases/lifecycle.ts";
import type { CaseRecord } from "../../cases/record.ts";
import { auditCase, loadCase, recordOfRow, ticketKeyOf } from "../../cases/storage/case-rows.ts";
import { loadCheckpoint, saveCheckpoint } from "../../cases/storage/checkpoints.ts";
import { threadOf } from "../../cases/storage/tickets.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import type { Change } from "../../ledger/audit.ts";
import { policyAt } from "../../shop-data/policies.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Db } from "../../store/store.ts";
import { lock, untilNotOvertaken } from "../../store/transaction.ts";
import type { Helpdesk } from "./helpdesk.ts";

const MOST_CASES = 100;

async function addTicket({ tx }: Change, helpdesk: Helpdesk, ticketId: string): Promise<void> {
  await tx
    .insertInto("helpdesk_tickets")
    .values({ system: helpdesk.name, ticket_id: ticketId, url: helpdesk.ticketUrl(ticketId), hints: 0, failures: 0 })
    .onConflict((conflict) => conflict.columns(["system", "ticket_id"]).doNothing())
    .execute();
}

/** `hints` rises, so that a reader who began before this hint does not clear it. */
export async function markDue(change: Change, helpdesk: Helpdesk, ticketIds: readonly string[]): Promise<void> {
  for (const ticketId of ticketIds) {
    await addTicket(change, helpdesk, ticketId);
    await change.tx
      .updateTable("helpdesk_tickets")
      .set({ due_at: change.at, hints: sql`hints + 1` })
      .where("system", "=", helpdesk.name)
      .where("ticket_id", "=", ticketId)
      .execute();
  }
}

async function keysOnThread(db: Db, system: string, ticketId: string): Promise<string[]> {
  const { ticketIds } = await threadOf(db, system, ticketId);
  return ticketIds.flatMap((id) => ticketKeyOf({ source: { system, ticketId: id } }) ?? []);
}

/** The cases of a ticket and of those joined to it, newest first. */
export async function casesOnThread(db: Db, system: string, ticketId: string): Promise<CaseRecord[]> {
  const keys = await keysOnThread(db, system, ticketId);
  const rows = db.selectFrom("cases").select(["seq", "data"]).where("ticket_key", "in", keys);
  return (await rows.orderBy("seq", "desc").limit(MOST_CASES).execute()).map(recordOfRow);
}

/** The version rises, so that a verdict from somebody who has not seen the warning is stale. */
async function warnOnCase(engine: Engine, change: Change, caseId: string, system: string): Promise<void> {
  const { tx } = change;
  const record = await loadCase(tx, caseId);
  if (isRefusal(record) || record.status === "resolved") return;
  await auditCase(change, record, "ticket.answered", { facts: { system } });
  if (!allows(record, "add_message")) return;
  const checkpoint = await loadCheckpoint(tx, record);
  const caseTx = { engine, change, record, policy: await policyAt(engine, tx, record.policyVersion) };
  await applyCommand(caseTx, "add_message", { gated: record.status === "awaiting_review" });
  await saveCheckpoint(tx, record, checkpoint);
}

/** A message on any of these tickets is stored either before an agent's answer, and warned on, or in sight of it. */
async function touchesOfThread(db: Db, system: string, ticketId: string): Promise<string[]> {
  const cases = await casesOnThread(db, system, ticketId);
  return [
    LOCKS.helpdeskTickets(system),
    ...(await keysOnThread(db, system, ticketId)).map(LOCKS.ticket),
    ...cases.map(({ conversationId }) => LOCKS.conversation(conversationId)),
  ];
}

/** Changes a ticket's thread, and warns on its open cases if that brings them an agent's answer. */
function changeThread(
  engine: Engine,
  helpdesk: Helpdesk,
  ticketId: string,
  work: (change: Change) => Promise<unknown>,
): Promise<void> {
  const { name } = helpdesk;
  return untilNotOvertaken(() =>
    makeChange(
      engine,
      name,
      async (change) => {
        await addTicket(change, helpdesk, ticketId);
        const before = await threadOf(change.tx, name, ticketId);
        await work(change);
        while (await lock(change.tx, await touchesOfThread(change.tx, name, ticketId)));
        if ((await threadOf(change.tx, name, ticketId)).agentAnsweredAt === before.agentAnsweredAt) return;
        for (const { id } of await casesOnThread(change.tx, name, ticketId)) await warnOnCase(engine, change, id, name);
      },
      () => touchesOfThread(engine.store.db, name, ticketId),
    ),
  );
}

export async function recordAnswer(engine: Engine, helpdesk: Helpdesk, ticketId: string, at: Instant): Promise<void> {
  const { agentAnsweredAt = "" } = await threadOf(engine.store.db, helpdesk.name, ticketId);
  if (agentAnsweredAt >= at) return;
  await changeThread(engine, helpdesk, ticketId, ({ tx }) =>
    tx
      .updateTable("helpdesk_tickets")
      .set({ agent_answered_at: at })
      .where("system", "=", helpdesk.name)
      .where("ticket_id", "=", ticketId)
      .execute(),
  );
}

/** Puts `next` at the end of a ticket's thread. Tickets of one thread are never joined again, so none forms a ring. */
export function joinTickets(engine: Engine, helpdesk: Helpdesk, ticketId: string, next: string): Promise<void> {
  return changeThread(engine, helpdesk, ticketId, async (change) => {
    const { onward, ticketIds } = await threadOf(change.tx, helpdesk.name, ticketId);
    const last = onward.at(-1);
    if (!last || last.continued_in || ticketIds.includes(next)) return;
    await addTicket(change, helpdesk, next);
    await change.tx
      .updateTable("helpdesk_tickets")
      .set({ continued_in: next })
      .where("system", "=", helpdesk.name)
      .where("ticket_id", "=", last.ticket_id)
      .execute();
  });
}
