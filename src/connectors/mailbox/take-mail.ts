import { caseOnTicket } from "../../cases/intake/submit.ts";
import type { Engine } from "../../engine/engine.ts";
import { wasErasedAfter } from "../../ledger/erased.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { setAside, takeMessage } from "../inbox/take.ts";
import { hasColleagueAnswered, type SentMail } from "./colleagues.ts";
import type { Cursor } from "./cursor.ts";
import type { FetchedMail } from "./fetch-mail.ts";
import { headingOf, type ReadMail, readMail } from "./read-mail.ts";
import { claimRequestId, isDone, messagesInHourTo } from "./seen.ts";
import { MAILBOX } from "./sending.ts";
import type { MailboxSettings } from "./settings.ts";

const DAY_MS = 86_400_000;
const MOST_MESSAGES_AN_HOUR = 10;
const LONGEST_WAIT_DAYS = 7;
const OLDEST_MOVED_IN_DAYS = 30;

type Readable = Extract<ReadMail, { request: unknown }>;

export interface MailContext {
  engine: Engine;
  settings: MailboxSettings;
  cursor: Cursor;
  sent(): Promise<SentMail[]>;
}

/** Mail from before the connection is left alone, unless it is recent and somebody has since put it in the folder. */
function isOld({ cursor }: MailContext, uid: number, { arrivedMs }: FetchedMail): boolean {
  if (arrivedMs >= cursor.startedMs) return false;
  return uid <= cursor.foundUpTo || arrivedMs < Date.now() - OLDEST_MOVED_IN_DAYS * DAY_MS;
}

/** A mailbox that was rebuilt may have lost its arrival times, but each message keeps its server's `Received`. */
function isOldCopy({ engine, cursor }: MailContext, uid: number, { request, headers }: Readable): boolean {
  if (!cursor.wasReset || uid > cursor.foundUpTo || !headers.headers.some(({ key }) => key === "received"))
    return false;
  return Date.parse(request.receivedAt ?? "") < Math.min(cursor.startedMs, engine.clock().getTime()) - DAY_MS;
}

async function whyForPerson(context: MailContext, mail: FetchedMail, read: Readable): Promise<string | undefined> {
  const { email, automatic } = read.request;
  if (automatic) return undefined;
  if (!email) return "The message has no sender's address to answer.";
  if (mail.flags.has("\\Answered") || (await hasColleagueAnswered(await context.sent(), read.headers, email)))
    return "A colleague has answered this thread from the mailbox, so Redress has done and sent nothing.";
  if (mail.arrivedMs < context.cursor.startedMs)
    return "The message came before the mailbox was connected, and was moved in later. It has not been answered.";
  if (mail.arrivedMs < Date.now() - LONGEST_WAIT_DAYS * DAY_MS)
    return `The message came more than ${LONGEST_WAIT_DAYS} days before Redress saw it, and may have been dealt with. It has not been answered.`;
  if ((await messagesInHourTo(context.engine.store.db, email, mail.arrivedMs)) > MOST_MESSAGES_AN_HOUR)
    return `This address has written more than ${MOST_MESSAGES_AN_HOUR} times in an hour, and may be a machine that answers every letter. It has not been answered.`;
  return undefined;
}

async function submit(context: MailContext, mail: FetchedMail, read: Readable): Promise<void> {
  const { engine } = context;
  const id = await engine.store.write(
    (tx) => claimRequestId(tx, read.digest, read.request, mail.arrivedMs),
    [LOCKS.mailbox],
  );
  const source = { system: "email", ticketId: String(read.request.source?.ticketId ?? id) };
  // Anybody can begin a thread in a customer's name. Her own "this was not me" must not vouch for what they asked.
  const earlier = read.vouched ? await caseOnTicket(engine.store.db, { email: read.request.email, source }) : undefined;
  await takeMessage(engine, {
    connector: MAILBOX,
    request: { ...read.request, id, source },
    vouched: read.vouched && earlier?.state.channel !== "claimed",
    forPerson: await whyForPerson(context, mail, read),
  });
}

/** Makes a request of a message, if it is to have one. Gives the digest to mark as done. */
export async function takeMail(context: MailContext, uid: number, mail: FetchedMail): Promise<string | undefined> {
  const { engine, settings } = context;
  const { db } = engine.store;
  if (isOld(context, uid, mail) || mail.flags.has("\\Deleted") || mail.flags.has("\\Draft")) return undefined;
  const read = await readMail(engine, mail, settings);
  if (await isDone(db, [read.digest, headingOf(mail)])) return undefined;
  const email = "request" in read ? read.request.email : mail.envelope.from?.[0]?.address;
  if (email && (await wasErasedAfter(db, email, new Date(mail.arrivedMs).toISOString()))) return read.digest;

  if ("request" in read) {
    if (!isOldCopy(context, uid, read)) await submit(context, mail, read);
  } else {
    const { subject, messageId } = mail.envelope;
    const source = messageId ? { system: "email", ticketId: messageId } : undefined;
    const id = `mail:${read.digest}`;
    await setAside(engine, {
      connector: MAILBOX,
      id,
      reason: read.unreadable,
      email,
      subject,
      source,
      raw: mail.raw,
    });
  }
  return read.digest;
}
