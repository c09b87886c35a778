import { sha256 } from "../base/digest.ts";
import { unique } from "../base/lists.ts";
import { type Refusal, refuse } from "../base/refusal.ts";
import { addDays } from "../base/time.ts";
import type { Asker } from "../decide/facts/facts.ts";
import { type Engine, now } from "../engine/engine.ts";
import { emailKey } from "../shop/references.ts";
import { askerKey, findCustomer } from "../store/find-records.ts";
import { LOCKS } from "../store/lock-names.ts";
import type { Tables } from "../store/schema.ts";

const THREAD_DAYS = 60;
export const NO_THREAD = refuse("not_found", "That conversation is not available. Start a new one.");

type Thread = Tables["chat_threads"];

/** One customer can sign in by id or by email, and finds the same threads either way. New ones go under the first key. */
export async function keysOf({ store }: Engine, customer: Asker): Promise<string[]> {
  const known = await findCustomer(store.db, customer);
  return unique([askerKey({ customerId: known?.id }), askerKey(customer)].flatMap((key) => key ?? []));
}

/**
 * Once a customer has signed in on a thread, its token alone opens nothing: their own must come with it.
 * Their own is also enough, so they may name it by its conversation's id, from any device.
 */
export async function findThread(engine: Engine, name: string, customer: Asker | undefined): Promise<Thread | Refusal> {
  const threads = engine.store.db.selectFrom("chat_threads").selectAll().limit(1);
  const byToken = await threads.where("digest", "=", sha256(name)).executeTakeFirst();
  if (byToken?.asker === null) return byToken.expires_at > now(engine) ? byToken : NO_THREAD;
  if (!customer) return NO_THREAD;
  const own = await threads
    .where("conversation_id", "=", byToken?.conversation_id ?? name)
    .where("asker", "in", await keysOf(engine, customer))
    .executeTakeFirst();
  return own ?? NO_THREAD;
}

/** False if the conversation is somebody else's. That is checked in the write, so of two who sign in at once one wins. */
export async function saveThread(
  engine: Engine,
  token: string,
  conversationId: string,
  customer: Asker | undefined,
  visitor: string,
): Promise<boolean> {
  const keys = customer ? await keysOf(engine, customer) : [];
  const owner = {
    asker: keys[0] ?? null,
    email_key: customer?.email ? emailKey(customer.email) : null,
    visitor: customer ? null : visitor,
  };
  const thread = {
    digest: sha256(token),
    conversation_id: conversationId,
    ...owner,
    expires_at: addDays(now(engine), THREAD_DAYS),
  };
  return engine.store.write(
    async (tx) => {
      const others = await tx
        .selectFrom("chat_threads")
        .select("asker")
        .distinct()
        .where("conversation_id", "=", conversationId)
        .execute();
      if (others.some(({ asker }) => asker !== null && !keys.includes(asker))) return false;
      // A message sent twice gives a second token for one conversation, and a sign-in must bind them all.
      if (customer)
        await tx.updateTable("chat_threads").set(owner).where("conversation_id", "=", conversationId).execute();
      await tx
        .insertInto("chat_threads")
        .values(thread)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return true;
    },
    [LOCKS.conversation(conversationId)],
  );
}

/**
 * The open ones first, and only those held on this page. A case that is merely filed under the customer's name may
 * hold the words of staff, or of somebody who claimed to be them.
 */
export async function conversationIdsOf(engine: Engine, customer: Asker, limit: number): Promise<string[]> {
  const rows = await engine.store.db
    .selectFrom("chat_threads")
    .innerJoin("cases", "cases.conversation_id", "chat_threads.conversation_id")
    .select("cases.conversation_id")
    .where("chat_threads.asker", "in", await keysOf(engine, customer))
    .groupBy("cases.conversation_id")
    .orderBy(({ fn, eb }) => fn.min(eb.case().when("cases.status", "=", "resolved").then(1).else(0).end()))
    .orderBy(({ fn }) => fn.max("cases.seq"), "desc")
    .limit(limit)
    .execute();
  return rows.map((row) => row.conversation_id);
}
