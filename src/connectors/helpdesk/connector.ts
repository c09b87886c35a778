import { messageOf } from "../../base/errors.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { LOCKS } from "../../store/lock-names.ts";
import type { Check, Connector } from "../connector.ts";
import { connectChannel } from "../deliveries/connector.ts";
import { stopChannel } from "../deliveries/follow.ts";
import { watchingHealth } from "../health.ts";
import { takingTurns } from "../inbox/turn.ts";
import { readOnward, ticketChannel } from "./channel.ts";
import { checkTickets, readDueTickets } from "./due-tickets.ts";
import type { Helpdesk } from "./helpdesk.ts";
import { historyOf } from "./history.ts";
import { createPacing } from "./pacing.ts";
import { pollChanges, startReading, stopReading } from "./poll.ts";
import { markDue } from "./threads.ts";

const POLL_EVERY_MS = 30_000;

/**
 * Works a helpdesk's tickets both ways. A webhook or a poll only marks a ticket as due. The ticket itself is then read,
 * so hints can be lost, repeated or out of order.
 */
export function connectHelpdesk(helpdesk: Helpdesk, { pollEveryMs = POLL_EVERY_MS } = {}): Connector {
  const { name } = helpdesk;
  const pacing = createPacing();

  async function poll(engine: Engine): Promise<void> {
    if (pacing.waitMs(engine) > 0) return;
    await takingTurns(engine, `${name}-poll`, () =>
      watchingHealth(engine, name, () => pacing.watch(engine, () => pollChanges(engine, helpdesk))),
    );
  }

  const channel = connectChannel(ticketChannel(helpdesk, pacing), {
    check: () => helpdesk.check().catch((error: unknown): Check[] => [{ status: "failed", message: messageOf(error) }]),
    periodicJobs: (engine) => [
      { name: `${name}-poll`, everyMs: pollEveryMs, run: () => poll(engine) },
      { name: `${name}-tickets`, everyMs: 1000, run: () => readDueTickets(engine, helpdesk, pacing) },
    ],
  });

  return {
    ...channel,
    async attach(engine) {
      await channel.attach?.(engine);
      await startReading(engine, helpdesk);
    },
    async forget(tx) {
      await stopChannel(tx, name);
      await stopReading(tx, helpdesk);
    },
    async webhook(engine, request) {
      const ticketIds = helpdesk.ticketsInWebhook(request, engine.clock());
      if (ticketIds?.length)
        await makeChange(engine, name, (change) => markDue(change, helpdesk, ticketIds), [LOCKS.helpdeskTickets(name)]);
      return ticketIds !== undefined;
    },
    async lookForAnswers(engine, ticketId) {
      if (pacing.waitMs(engine) > 0) throw new Error(`${helpdesk.title} has asked Redress to wait.`);
      const last = (await pacing.watch(engine, () => readOnward(engine, helpdesk, ticketId))).at(-1);
      if (!last || last.status === "spam") throw new Error("The ticket has been deleted or marked as spam.");
    },
    history: (engine, period) => historyOf(engine, helpdesk, period),
    check: async (engine) => [...(await channel.check(engine)), ...(await checkTickets(engine.store.db, name))],
  };
}
