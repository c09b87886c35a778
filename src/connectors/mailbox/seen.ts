import type { Kysely } from "kysely";
import { sha256 } from "../../base/digest.ts";
import { isRefusal } from "../../base/refusal.ts";
import { isSameWriter } from "../../cases/conversation/same-writer.ts";
import type { RequestInput } from "../../cases/intake/incoming.ts";
import { caseOfRequest } from "../../cases/intake/submit.ts";
import { withoutProofTokens } from "../../cases/proof/token.ts";
import { loadCase } from "../../cases/storage/case-rows.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import type { Change } from "../../ledger/audit.ts";
import { emailKey } from "../../shop/references.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Db, Tx } from "../../store/store.ts";
import { MAILBOX } from "./sending.ts";

const HOUR_MS = 3_600_000;
const ROWS_AT_ONCE = 500;

/** Only digests, so a row outlives its writer's erasure and keeps their mail from being read again. */
interface SeenRow {
  digest: string;
  /** Set on the one message whose request has this Message-ID as its id. */
  id_digest: string | null;
  /** Cleared by the first message that comes a day later. */
  sender_digest: string | null;
  arrived_ms: number;
  done: 0 | 1;
}

const seen = (db: Db): Kysely<{ mailbox_messages: SeenRow }> => db as unknown as Kysely<{ mailbox_messages: SeenRow }>;

const senderDigest = (email: string): string => sha256(emailKey(email));

export async function isDone(db: Db, digests: readonly string[]): Promise<boolean> {
  const rows = seen(db).selectFrom("mailbox_messages").select("digest").where("digest", "in", digests);
  return (await rows.where("done", "=", 1).executeTakeFirst()) !== undefined;
}

export async function markDone(tx: Tx, digests: readonly string[]): Promise<void> {
  const rows = [...new Set(digests)].map(
    (digest): SeenRow => ({ digest, id_digest: null, sender_digest: null, arrived_ms: 0, done: 1 }),
  );
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE)
    await seen(tx)
      .insertInto("mailbox_messages")
      .values(rows.slice(from, from + ROWS_AT_ONCE))
      .onConflict((conflict) => conflict.column("digest").doUpdateSet({ done: 1 }))
      .execute();
}

/** Changes a conversation for the mail with this digest, unless some node has done so already. */
export function changeOnce(
  engine: Engine,
  digest: string,
  conversationId: string,
  work: (change: Change) => Promise<void>,
): Promise<void> {
  async function unlessDone(change: Change): Promise<void> {
    if (await isDone(change.tx, [digest])) return;
    await markDone(change.tx, [digest]);
    await work(change);
  }
  return makeChange(engine, MAILBOX, unlessDone, [LOCKS.mail(digest), LOCKS.conversation(conversationId)]);
}

/** Whether a case holds this very message, as it does when the message was also posted to `/v1/emails`. */
async function holdsMessage(db: Db, caseId: string, { email, text = "" }: RequestInput): Promise<boolean> {
  const record = await loadCase(db, caseId);
  if (isRefusal(record) || !isSameWriter(record, { email })) return false;
  const messages = db.selectFrom("messages").select("text").where("conversation_id", "=", record.conversationId);
  return (await messages.where("author", "=", "customer").execute()).some((each) =>
    each.text.endsWith(withoutProofTokens(text)),
  );
}

async function mayUseMessageId(db: Db, messageId: string, request: RequestInput): Promise<boolean> {
  const owner = seen(db).selectFrom("mailbox_messages").select("digest").where("id_digest", "=", sha256(messageId));
  if (await owner.executeTakeFirst()) return false;
  const caseId = await caseOfRequest(db, messageId);
  return caseId === undefined || holdsMessage(db, caseId, request);
}

/**
 * Settles the id of a message's request: its Message-ID, unless it has none or another message has it. This commits
 * before the request does, so that a try after a crash, or by another node, uses the same id.
 */
export async function claimRequestId(
  tx: Tx,
  digest: string,
  request: RequestInput,
  arrivedMs: number,
): Promise<string> {
  const messageId = request.id === undefined ? undefined : String(request.id);
  const rows = seen(tx).selectFrom("mailbox_messages").select("id_digest").where("digest", "=", digest);
  let row = await rows.executeTakeFirst();
  if (!row) {
    row = { id_digest: messageId && (await mayUseMessageId(tx, messageId, request)) ? sha256(messageId) : null };
    const sender_digest = request.email && !request.automatic ? senderDigest(request.email) : null;
    await seen(tx)
      .updateTable("mailbox_messages")
      .set({ sender_digest: null })
      .where("sender_digest", "is not", null)
      .where("arrived_ms", "<", arrivedMs - 24 * HOUR_MS)
      .execute();
    await seen(tx)
      .insertInto("mailbox_messages")
      .values({ ...row, digest, sender_digest, arrived_ms: arrivedMs, done: 0 })
      .execute();
  }
  return messageId && row.id_digest ? messageId : `mail:${digest}`;
}

export async function messagesInHourTo(db: Db, email: string, arrivedMs: number): Promise<number> {
  const { count } = await seen(db)
    .selectFrom("mailbox_messages")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("sender_digest", "=", senderDigest(email))
    .where("arrived_ms", ">", arrivedMs - HOUR_MS)
    .where("arrived_ms", "<=", arrivedMs)
    .executeTakeFirstOrThrow();
  return count;
}
