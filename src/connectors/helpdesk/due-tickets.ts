import { messageOf, StoreError } from "../../base/errors.ts";
import type { Instant } from "../../base/time.ts";
import { countOf } from "../../base/words.ts";
import { type Engine, now } from "../../engine/engine.ts";
import { latestPolicyVersion } from "../../shop-data/policies.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { TicketRow } from "../../store/schema.ts";
import type { Db } from "../../store/store.ts";
import type { Check } from "../connector.ts";
import { troubleOf } from "../health.ts";
import { setAside } from "../inbox/take.ts";
import { takingTurns } from "../inbox/turn.ts";
import type { Helpdesk } from "./helpdesk.ts";
import { type Pacing, pauseAskedBy } from "./pacing.ts";
import { positionOf } from "./poll.ts";
import { takeTicket } from "./take-ticket.ts";

const TICKETS_AT_ONCE = 4;
/** Shutdown waits for the current run. */
const LONGEST_RUN_MS = 20_000;
const WAITS_MS = [5000, 30_000, 120_000, 300_000];
const LONGEST_WAIT_MS = 900_000;
const LONGEST_PROBLEM = 500;

function dueTickets(engine: Engine, system: string): Promise<TicketRow[]> {
  return engine.store.db
    .selectFrom("helpdesk_tickets")
    .selectAll()
    .where("system", "=", system)
    .where("due_at", "<=", now(engine))
    .orderBy("failures")
    .orderBy("due_at")
    .limit(TICKETS_AT_ONCE)
    .execute();
}

/** A hint that came while the ticket was being read leaves it due. */
function settle(engine: Engine, row: TicketRow, dueAt: Instant | null, problem: string | null): Promise<void> {
  return engine.store.write(
    async (tx) => {
      const ticket = tx
        .updateTable("helpdesk_tickets")
        .where("system", "=", row.system)
        .where("ticket_id", "=", row.ticket_id);
      await ticket.set({ problem, failures: problem === null ? 0 : row.failures + 1 }).execute();
      await ticket.set({ due_at: dueAt }).where("hints", "=", row.hints).execute();
    },
    [LOCKS.helpdeskTickets(row.system)],
  );
}

/** A ticket that keeps failing while the helpdesk works gets a case for a person, and is still tried again. */
async function putOff(engine: Engine, helpdesk: Helpdesk, row: TicketRow, error: unknown): Promise<void> {
  const { system, ticket_id: ticketId, url, failures } = row;
  const problem = messageOf(error).replaceAll("\0", "").slice(0, LONGEST_PROBLEM);
  engine.log.warn({ connector: system, ticketId, cause: problem }, "A ticket could not be read");
  const pauseMs = pauseAskedBy(error);
  const isOwnFault = pauseMs === undefined && !(error instanceof StoreError);
  if (isOwnFault && failures >= WAITS_MS.length && !(await troubleOf(engine.store.db, system))) {
    const subject = `${helpdesk.title} ticket ${ticketId} could not be read`;
    const id = helpdesk.requestId(ticketId, `unread-${ticketId}`);
    await setAside(engine, { connector: system, id, reason: problem, subject, source: { system, ticketId, url } });
  }
  const waitMs = Math.max(pauseMs ?? WAITS_MS[failures] ?? LONGEST_WAIT_MS, 1000);
  await settle(engine, row, new Date(engine.clock().getTime() + waitMs).toISOString(), problem);
}

/** Reads the tickets that are due, several at a time, so that a slow or broken one holds up no other. */
export async function readDueTickets(engine: Engine, helpdesk: Helpdesk, pacing: Pacing): Promise<void> {
  const { name } = helpdesk;
  if (pacing.waitMs(engine) > 0 || (await dueTickets(engine, name)).length === 0) return;
  const position = await positionOf(engine.store.db, helpdesk);
  // Until a new store has a policy, its tickets stay due.
  if (!position || (await latestPolicyVersion(engine.store.db)) === 0) return;
  const reading = { engine, helpdesk, since: position.since };
  const until = performance.now() + LONGEST_RUN_MS;
  const inHand = new Set<string>();

  async function work(): Promise<void> {
    while (performance.now() < until && pacing.waitMs(engine) === 0) {
      const row = (await dueTickets(engine, name)).find(({ ticket_id }) => !inHand.has(ticket_id));
      if (!row) return;
      inHand.add(row.ticket_id);
      await pacing
        .watch(engine, () => takeTicket(reading, row.ticket_id))
        .then(
          () => settle(engine, row, null, null),
          (error: unknown) => putOff(engine, helpdesk, row, error),
        );
      inHand.delete(row.ticket_id);
    }
  }

  await takingTurns(engine, `${name}-tickets`, async () => {
    const results = await Promise.allSettled(Array.from({ length: TICKETS_AT_ONCE }, work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  });
}

export async function checkTickets(db: Db, system: string): Promise<Check[]> {
  const failing = db
    .selectFrom("helpdesk_tickets")
    .where("system", "=", system)
    .where("due_at", "is not", null)
    .where("problem", "is not", null);
  const worst = await failing.select(["ticket_id", "problem"]).orderBy("failures", "desc").limit(1).executeTakeFirst();
  if (!worst) return [];
  const { count } = await failing.select(({ fn }) => fn.countAll<number>().as("count")).executeTakeFirstOrThrow();
  const message = `${countOf(count, "ticket")} could not be read, and will be tried again. Ticket ${worst.ticket_id}: ${worst.problem}`;
  return [{ status: "warning", message }];
}
