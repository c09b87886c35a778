import type { ImapFlow } from "imapflow";
import { sha256 } from "../../base/digest.ts";
import type { Engine } from "../../engine/engine.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { setAside } from "../inbox/take.ts";
import { latestSent, type SentMail } from "./colleagues.ts";
import { type Cursor, findPlace, moveCursor, numberingOf, oldHeadings, startedCursor } from "./cursor.ts";
import { type FetchedMail, fetchMail } from "./fetch-mail.ts";
import { examine, searchUids } from "./folders.ts";
import { MailboxError } from "./problems.ts";
import { markDone } from "./seen.ts";
import { MAILBOX } from "./sending.ts";
import type { Session } from "./session.ts";
import type { MailboxSettings } from "./settings.ts";
import { takeMail } from "./take-mail.ts";

/** Shutdown waits for the current run, so a backlog is read over several. */
const LONGEST_RUN_MS = 20_000;
const MOST_TRIES = 5;

interface Mailbox {
  engine: Engine;
  settings: MailboxSettings;
  session: Session;
}

/** The cursor, in the numbering that the folder has now, and the UIDs after it. */
async function findNewMail({ engine, settings, session }: Mailbox, read: Cursor): Promise<[Cursor, number[]]> {
  const { place, old, uids } = await session.call(async (client) => {
    const folder = await examine(client, settings.folder);
    const numbering = numberingOf(settings, folder);
    // A folder that is put back from a backup can keep its UIDVALIDITY, and give out the same UIDs again.
    const isNew = numbering !== read.numbering || folder.uidNext <= read.lastUid;
    const place = isNew ? await findPlace(client, folder, read, numbering) : read;
    const old = read.numbering === undefined ? await oldHeadings(client, folder, read) : [];
    const isRead = folder.exists === 0 || folder.uidNext === place.lastUid + 1;
    return { place, old, uids: isRead ? [] : await searchUids(client, { uid: `${place.lastUid + 1}:*` }) };
  });
  if (place !== read)
    await engine.store.write(
      async (tx) => {
        await markDone(tx, old);
        await moveCursor(tx, settings, read, place);
      },
      [LOCKS.mailbox],
    );
  // A range that begins past the last UID still gives the last.
  return [place, uids.filter((uid) => uid > place.lastUid)];
}

/** A failure to reach the folder is thrown. One to get this message alone is returned. */
function download(
  { settings, session }: Mailbox,
  cursor: Cursor,
  uid: number,
): Promise<FetchedMail | MailboxError | undefined> {
  let isOpen = false;
  const work = async (client: ImapFlow): Promise<FetchedMail | undefined> => {
    if (numberingOf(settings, await examine(client, settings.folder)) !== cursor.numbering)
      throw new MailboxError("The folder was renumbered while it was being read. It will be read again.");
    isOpen = true;
    return fetchMail(client, uid);
  };
  return session.call(work).catch((error: MailboxError) => (isOpen ? error : Promise.reject(error)));
}

/** Gives the number of tries so far, or 0 once the message has been set aside. */
async function noteFailure({ engine, settings }: Mailbox, cursor: Cursor, uid: number, error: Error): Promise<number> {
  const tries = (cursor.failing[uid] ?? 0) + 1;
  if (tries < MOST_TRIES) return tries;
  const id = `mail:${sha256(JSON.stringify([settings.user, settings.folder, cursor.numbering, uid]))}`;
  const reason = `the server would not give message ${uid} of "${settings.folder}" in ${tries} tries. ${error.message}`;
  await setAside(engine, { connector: MAILBOX, id, reason });
  return 0;
}

/** Takes in the folder's new mail, oldest first. The cursor moves only after a message's request has been stored. */
export async function pollMailbox(mailbox: Mailbox, connectedMs: number): Promise<void> {
  const { engine, settings, session } = mailbox;
  const until = performance.now() + LONGEST_RUN_MS;
  const started = await startedCursor(engine, settings, connectedMs);
  if (!started) return;
  let [cursor, uids] = await findNewMail(mailbox, started);
  let latest: Promise<SentMail[]> | undefined;
  const sent = (): Promise<SentMail[]> => (latest ??= session.call((client) => latestSent(client, settings)));
  let trouble: MailboxError | undefined;

  for (const uid of [...Object.keys(cursor.failing).map(Number), ...uids]) {
    const mail = await download(mailbox, cursor, uid);
    const { [uid]: _tries, ...failing } = cursor.failing;
    const next: Cursor = { ...cursor, lastUid: Math.max(cursor.lastUid, uid), failing };
    let digest: string | undefined;
    if (mail instanceof MailboxError) {
      const tries = await noteFailure(mailbox, cursor, uid, mail);
      if (tries > 0) [next.failing[uid], trouble] = [tries, mail];
    } else if (mail) digest = await takeMail({ engine, settings, cursor, sent }, uid, mail);

    const moved = await engine.store.write(
      async (tx) => {
        await markDone(tx, digest ? [digest] : []);
        return moveCursor(tx, settings, cursor, next);
      },
      [LOCKS.mailbox],
    );
    // Another node may have overtaken this one.
    if (moved !== next || (performance.now() > until && uid > cursor.lastUid)) break;
    cursor = next;
  }
  if (trouble) throw trouble;
}
