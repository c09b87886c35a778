import { z } from "zod";
import { randomToken } from "../access/secrets.ts";
import { sha256 } from "../base/digest.ts";
import { InputError } from "../base/errors.ts";
import { isRefusal, type Refusal, refuse } from "../base/refusal.ts";
import { addDays } from "../base/time.ts";
import { attachmentsField } from "../cases/attachments.ts";
import { type Engine, now } from "../cases/engine.ts";
import type { Caller } from "../cases/incoming.ts";
import { listCases } from "../cases/list-cases.ts";
import { type Message, messagesIn } from "../cases/messages.ts";
import { caseToJoin, replyToCase, submitRequest } from "../cases/submit.ts";
import type { Asker } from "../decide/facts.ts";
import { requestFields } from "../decide/request.ts";
import { textField } from "../shop/fields.ts";
import { emailKey } from "../shop/references.ts";
import { askerKey } from "../store/find-records.ts";
import type { Tables } from "../store/schema.ts";

const THREAD_DAYS = 60;
const MOST_CASES_READ = 50;
const NO_THREAD = refuse("not_found", "That conversation is not available. Start a new one.");

/** What a customer can say in fields. Who they are, the date and any amount are not theirs to state. */
export const guidedSchema = requestFields
  .pick({ orderId: true, items: true, reason: true })
  .extend({ intent: z.enum(["return", "exchange", "human"]) });

export const chatSchema = z.strictObject({
  /** Leave out `message`, `request` and `attachments` to read the thread. */
  message: textField(5000).optional(),
  thread: textField(200).optional(),
  request: guidedSchema.optional(),
  attachments: attachmentsField.optional(),
  /** A random id of the page's, so that a message sent twice counts once. */
  id: textField(100).min(16, "must have at least 16 characters").optional(),
});

export interface Chat {
  thread: string;
  messages: Omit<Message, "caseId">[];
  /** That of the conversation's open case. Trouble with an action shows as `executing`. */
  status: string;
  /** A request waits until the customer has shown who they are. */
  signInNeeded: boolean;
}

type Thread = Tables["chat_threads"];

export function callerFor(customer: Asker | undefined): Caller {
  return { name: "customer", channel: customer ? "verified" : "anonymous" };
}

/** Once a customer has signed in on a thread, its token alone opens nothing: their own must come with it. */
async function findThread(engine: Engine, token: string, customer: Asker | undefined): Promise<Thread | Refusal> {
  const thread = await engine.store.db
    .selectFrom("chat_threads")
    .selectAll()
    .where("digest", "=", sha256(token))
    .executeTakeFirst();
  const theirs = thread && (thread.asker === null || (customer && thread.asker === askerKey(customer)));
  return theirs && thread.expires_at > now(engine) ? thread : NO_THREAD;
}

function saveThread(
  engine: Engine,
  token: string,
  conversationId: string,
  customer: Asker | undefined,
): Promise<unknown> {
  const owner = {
    asker: customer ? askerKey(customer) : null,
    email_key: customer?.email ? emailKey(customer.email) : null,
  };
  const thread = {
    digest: sha256(token),
    conversation_id: conversationId,
    ...owner,
    expires_at: addDays(now(engine), THREAD_DAYS),
  };
  return engine.store.write(async (tx) => {
    // A message sent twice gives a second token for one conversation, and a sign-in must bind them all.
    if (customer)
      await tx
        .updateTable("chat_threads")
        .set(owner)
        .where("conversation_id", "=", conversationId)
        .where("asker", "is", null)
        .execute();
    await tx
      .insertInto("chat_threads")
      .values(thread)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

async function openCaseIn(
  { store }: Engine,
  conversationId: string,
): Promise<{ id: string; status: string; signInNeeded: boolean } | undefined> {
  const found = caseToJoin(await listCases(store, { conversationId, limit: MOST_CASES_READ }));
  return (
    found && {
      id: found.id,
      status: found.status,
      signInNeeded: found.status === "awaiting_customer" && found.waitsForSignIn,
    }
  );
}

async function readChat(engine: Engine, thread: string, conversationId: string): Promise<Chat> {
  const { status = "resolved", signInNeeded = false } = (await openCaseIn(engine, conversationId)) ?? {};
  const messages = (await messagesIn(engine.store.db, conversationId)).map(
    ({ caseId: _caseId, ...message }) => message,
  );
  return { thread, messages, status: status === "needs_attention" ? "executing" : status, signInNeeded };
}

/** One turn of a customer's conversation. Without `customer` nothing about any order or account is looked up. */
export async function chat(
  engine: Engine,
  input: z.output<typeof chatSchema>,
  customer: Asker | undefined,
): Promise<Chat | Refusal> {
  const { message, request, attachments, id } = input;
  const says = Boolean(message?.trim() || request || attachments?.length);
  const said = {
    ...request,
    ...customer,
    text: message,
    attachments,
    id: id && `chat:${sha256(`${input.thread ?? ""} ${id}`)}`,
  };
  if (!input.thread) {
    if (!says) throw new InputError("message is required");
    const opened = await submitRequest(engine, said, callerFor(customer));
    if (isRefusal(opened)) return opened;
    // The repeat of an anonymous first message must not hand out a conversation in which somebody has since signed in.
    if (!customer && (await isClaimed(engine, opened.conversationId))) return NO_THREAD;
    const token = randomToken();
    await saveThread(engine, token, opened.conversationId, customer);
    return readChat(engine, token, opened.conversationId);
  }

  const thread = await findThread(engine, input.thread, customer);
  if (isRefusal(thread)) return thread;
  if (customer && thread.asker === null) await saveThread(engine, input.thread, thread.conversation_id, customer);
  const open = await openCaseIn(engine, thread.conversation_id);
  if (open && (says || (customer && open.signInNeeded))) {
    const replied = await replyToCase(engine, open.id, said, callerFor(customer));
    if (isRefusal(replied)) return replied;
  }
  return readChat(engine, input.thread, thread.conversation_id);
}

async function isClaimed({ store }: Engine, conversationId: string): Promise<boolean> {
  return (
    (
      await store.db
        .selectFrom("chat_threads")
        .select("digest")
        .where("conversation_id", "=", conversationId)
        .where("asker", "is not", null)
        .limit(1)
        .execute()
    ).length > 0
  );
}
