import type { ImapFlow, MessageEnvelopeObject } from "imapflow";
import { sha256 } from "../../base/digest.ts";
import { isRefusal } from "../../base/refusal.ts";
import { DAY_MS } from "../../base/time.ts";
import { casesOfConversation } from "../../cases/conversation/load-conversation.ts";
import { isSameWriter } from "../../cases/conversation/same-writer.ts";
import { noteColleagueReply } from "../../cases/conversation/staff-reply.ts";
import { caseOfRequest } from "../../cases/intake/submit.ts";
import type { CaseRecord } from "../../cases/record.ts";
import { loadCase } from "../../cases/storage/case-rows.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Db } from "../../store/store.ts";
import { fetchMail } from "./fetch-mail.ts";
import { examine, searchUids } from "./folders.ts";
import { readMail } from "./read-mail.ts";
import { changeOnce, isDone } from "./seen.ts";
import type { Session } from "./session.ts";
import type { MailboxSettings } from "./settings.ts";

const MOST_LOOKED_AT = 500;
const OLDEST_DAYS = 90;
const NO_COPY = "(A colleague has answered from the mailbox. No copy of the answer was found among the sent mail.)";

interface Flagged {
  uid: number;
  envelope?: MessageEnvelopeObject;
}

async function caseOf(db: Db, requestId: string): Promise<CaseRecord | undefined> {
  const id = await caseOfRequest(db, requestId);
  const record = id === undefined ? undefined : await loadCase(db, id);
  return isRefusal(record) ? undefined : record;
}

/** Gives a function that warns on the open cases whose mail has since been flagged `\Answered`. */
export function followFlags(settings: MailboxSettings, session: Session): (engine: Engine) => Promise<void> {
  let read = { numbering: "", uids: new Set<number>() };

  async function newlyFlagged(client: ImapFlow): Promise<Flagged[]> {
    const folder = await examine(client, settings.folder);
    if (folder.exists === 0) return [];
    const since = new Date(Date.now() - OLDEST_DAYS * DAY_MS);
    const flagged = (await searchUids(client, { answered: true, since })).slice(-MOST_LOOKED_AT);
    const numbering = String(folder.uidValidity);
    read = {
      numbering,
      uids: new Set(numbering === read.numbering ? flagged.filter((uid) => read.uids.has(uid)) : []),
    };
    const uids = flagged.filter((uid) => !read.uids.has(uid));
    return uids.length > 0 ? client.fetchAll(uids, { envelope: true }, { uid: true }) : [];
  }

  /** A message with no id, or with another writer's, is known by its digest. */
  async function caseOfMail(engine: Engine, { uid, envelope = {} }: Flagged): Promise<CaseRecord | undefined> {
    const { db } = engine.store;
    const { messageId, replyTo, from } = envelope;
    const byId = messageId ? await caseOf(db, messageId) : undefined;
    if (messageId && (!byId || isSameWriter(byId, { email: (replyTo ?? from)?.[0]?.address }))) return byId;
    const mail = await session.call((client) => examine(client, settings.folder).then(() => fetchMail(client, uid)));
    return (mail && (await caseOf(db, `mail:${(await readMail(engine, mail, settings)).digest}`))) ?? byId;
  }

  async function note(engine: Engine, mail: Flagged): Promise<void> {
    const record = await caseOfMail(engine, mail);
    if (!record) return;
    const digest = sha256(`answered ${record.id} ${mail.envelope?.messageId}`);
    if (await isDone(engine.store.db, [digest])) return;
    await changeOnce(engine, digest, record.conversationId, async (change) => {
      const cases = await casesOfConversation(change.tx, record.conversationId);
      const open = cases.find(({ status }) => status !== "resolved");
      if (open) await noteColleagueReply(engine, change, open, open.colleagueAnsweredAt ? undefined : NO_COPY);
    });
  }

  return async (engine) => {
    for (const mail of await session.call(newlyFlagged)) {
      await note(engine, mail);
      read.uids.add(mail.uid);
    }
  };
}
