import { sentence } from "../../base/words.ts";
import { type Engine, makeChange, SYSTEM } from "../../engine/engine.ts";
import { audit } from "../../ledger/audit.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { withDeliveries } from "../deliveries/rows.ts";
import type { Helpdesk, Ticket, TicketMessage } from "./helpdesk.ts";
import { UNSENT_TAG } from "./plan-post.ts";

const LONGEST_REASON = 300;

async function noticeFailure(engine: Engine, helpdesk: Helpdesk, ticket: Ticket, reply: TicketMessage): Promise<void> {
  const [, caseId, seq] = /^(.+)\.(\d{1,9})$/.exec(reply.key ?? "") ?? [];
  if (!caseId) return;
  const identity = { channel: helpdesk.name, event: "message.sent", audit_seq: Number(seq), case_id: caseId };
  const row = await withDeliveries(engine.store.db)
    .selectFrom("deliveries")
    .selectAll()
    .where((where) => where.and(identity))
    .executeTakeFirst();
  // Its sender may be about to record it as sent, so the ticket has to be read again.
  if (row?.status === "pending" && row.attempts > 0) throw new Error("A reply on it failed, and is still being sent.");
  if (row?.status !== "sent") return;

  const cause = sentence((reply.failure ?? "").replace(/\p{Cc}/gu, " ").slice(0, LONGEST_REASON));
  const problem = `${helpdesk.title} could not deliver it: ${cause}`;
  const key = `failed.${reply.id}`;
  if (!ticket.messages.some((message) => message.key === key)) {
    const text = `The customer has not had Redress's reply on case ${caseId}. ${problem} Whatever it says has been done is done, so do not do it again.`;
    await helpdesk.post(ticket, { key, text, isPublic: false, waitsFor: "staff" });
  }
  if (!ticket.tags.includes(UNSENT_TAG)) await helpdesk.addTags(ticket, [UNSENT_TAG]);
  await makeChange(
    engine,
    SYSTEM,
    async (change) => {
      const { numUpdatedRows } = await withDeliveries(change.tx)
        .updateTable("deliveries")
        .set({ status: "failed", problem })
        .where("seq", "=", row.seq)
        .where("status", "=", "sent")
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      const facts = { channel: row.channel, event: row.event, attempts: row.attempts };
      await audit(change, { type: "delivery.failed", caseId, facts, details: { reason: problem } });
    },
    [LOCKS.deliveries(row.channel)],
  );
}

/** A helpdesk can accept a reply and fail to deliver it later. The team is told, on the ticket and on the case. */
export async function noticeFailedReplies(engine: Engine, helpdesk: Helpdesk, ticket: Ticket): Promise<void> {
  if (engine.shadow) return;
  for (const reply of ticket.messages)
    if (reply.failure && ticket.messages.findLast(({ key }) => key === reply.key) === reply)
      await noticeFailure(engine, helpdesk, ticket, reply);
}
