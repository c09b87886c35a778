import type { ImapFlow } from "imapflow";
import { sha256 } from "../../base/digest.ts";
import { noteColleagueReply } from "../../cases/conversation/staff-reply.ts";
import { caseOnTicket } from "../../cases/intake/submit.ts";
import type { Engine } from "../../engine/engine.ts";
import { readEmail } from "../../language/email.ts";
import { ownWords } from "../../language/message/own-words.ts";
import { openSentFolder, replyIn, type SentMail, sentMail } from "./colleagues.ts";
import { fetchMail } from "./fetch-mail.ts";
import { changeOnce, isDone } from "./seen.ts";
import type { Session } from "./session.ts";
import type { MailboxSettings } from "./settings.ts";

const UNREAD = "(This answer could not be read. It is among the mailbox's sent mail.)";

/** Gives a function that puts colleagues' new answers on the open cases of their threads. */
export function followSent(settings: MailboxSettings, session: Session): (engine: Engine) => Promise<void> {
  let read = { numbering: "", lastUid: 0 };

  async function newlySent(client: ImapFlow): Promise<SentMail[]> {
    const folder = await openSentFolder(client, settings);
    const numbering = `${folder?.path} ${folder?.uidValidity}`;
    if (numbering !== read.numbering) read = { numbering, lastUid: 0 };
    return folder && folder.uidNext !== read.lastUid + 1 ? sentMail(client, folder, read.lastUid) : [];
  }

  /** That somebody has answered matters more than their words, so a failure to get them stops nothing. */
  async function wordsOf(uid: number): Promise<string> {
    try {
      const mail = await session.call(
        async (client) => (await openSentFolder(client, settings)) && fetchMail(client, uid),
      );
      return (mail && ownWords((await readEmail(mail.raw)).text).body.trim()) || UNREAD;
    } catch {
      return UNREAD;
    }
  }

  async function note(engine: Engine, { uid, headers }: SentMail): Promise<void> {
    const { db } = engine.store;
    const reply = await replyIn(headers);
    if (!reply) return;
    const digest = sha256(reply.id ? `sent ${reply.id}` : headers);
    const source = { system: "email", ticketId: reply.thread[0] };
    const cases = await Promise.all(reply.recipients.map((email) => caseOnTicket(db, { email, source })));
    const open = cases.find((record) => record && record.status !== "resolved");
    if (!open || (await isDone(db, [digest]))) return;
    const text = await wordsOf(uid);
    await changeOnce(engine, digest, open.conversationId, (change) => noteColleagueReply(engine, change, open, text));
  }

  return async (engine) => {
    for (const mail of await session.call(newlySent)) {
      await note(engine, mail);
      read.lastUid = mail.uid;
    }
  };
}
