import type { Instant } from "../../base/time.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { readMeta, writeMeta } from "../../store/meta.ts";
import type { Db, Tx } from "../../store/store.ts";
import type { Helpdesk } from "./helpdesk.ts";
import { markDue } from "./threads.ts";

const MOST_PAGES_A_RUN = 5;

interface Position {
  /** Tells one account of a helpdesk from another, whose tickets have the same numbers. */
  account: string;
  since: Instant;
  cursor?: string;
}

const keyOf = ({ name }: Helpdesk): string => `helpdesk_position:${name}`;
const accountOf = (helpdesk: Helpdesk): string => helpdesk.ticketUrl("0");

async function storedPosition(db: Db, helpdesk: Helpdesk): Promise<Partial<Position>> {
  return JSON.parse((await readMeta(db, keyOf(helpdesk))) ?? "{}");
}

/** Absent unless this account is connected. */
export async function positionOf(db: Db, helpdesk: Helpdesk): Promise<Position | undefined> {
  const { account, since, cursor } = await storedPosition(db, helpdesk);
  return since && account === accountOf(helpdesk) ? { account, since, cursor } : undefined;
}

/** What is known of the account's tickets stays, for the cases that are still open. */
export async function stopReading(tx: Tx, helpdesk: Helpdesk): Promise<void> {
  const { account } = await storedPosition(tx, helpdesk);
  await writeMeta(tx, keyOf(helpdesk), JSON.stringify({ account }));
}

/** A newly connected account starts from now. */
export async function startReading(engine: Engine, helpdesk: Helpdesk): Promise<void> {
  if (await positionOf(engine.store.db, helpdesk)) return;
  await makeChange(engine, helpdesk.name, async ({ tx, at }) => {
    if (await positionOf(tx, helpdesk)) return;
    if ((await storedPosition(tx, helpdesk)).account !== accountOf(helpdesk))
      await tx.deleteFrom("helpdesk_tickets").where("system", "=", helpdesk.name).execute();
    // Helpdesks date messages to the second.
    const position: Position = { account: accountOf(helpdesk), since: at.replace(/\.\d+Z$/, ".000Z") };
    await writeMeta(tx, keyOf(helpdesk), JSON.stringify(position));
  });
}

/** Marks the changed tickets as due, in the commit that moves the cursor past them. */
export async function pollChanges(engine: Engine, helpdesk: Helpdesk): Promise<void> {
  for (let pages = 0; pages < MOST_PAGES_A_RUN; pages += 1) {
    const position = await positionOf(engine.store.db, helpdesk);
    if (!position) return;
    const { ticketIds, cursor, more } = await helpdesk.changes(position.since, position.cursor);
    if (ticketIds.length > 0 || cursor !== position.cursor)
      await makeChange(
        engine,
        helpdesk.name,
        async (change) => {
          if (!(await positionOf(change.tx, helpdesk))) return;
          await markDue(change, helpdesk, ticketIds);
          await writeMeta(change.tx, keyOf(helpdesk), JSON.stringify({ ...position, cursor }));
        },
        [LOCKS.helpdeskTickets(helpdesk.name)],
      );
    if (!more) return;
  }
}
