import { addDays } from "../../../base/time.ts";
import { now } from "../../../engine/engine.ts";
import { LOCKS } from "../../../store/lock-names.ts";
import type { PeriodicJob } from "../../connector.ts";
import type { Connection } from "../connection.ts";
import { CUSTOMER_LINKS } from "../records/customer.ts";
import { forgetFinishedRequests } from "../tasks/sent-requests.ts";
import { DELIVERIES } from "../webhooks/receive.ts";
import { subscribe } from "../webhooks/subscriptions.ts";
import { noteGap, startPasses, syncPage } from "./passes.ts";
import { markDoneByHand, refreshStale } from "./stale.ts";

/**
 * A periodic job cannot be interrupted, so a long sync is split into short runs, between which the process can stop.
 */
const STINT_MS = 20_000;
const CATCH_UP_EVERY_MS = 1000;
const UPKEEP_EVERY_MS = 3_600_000;
const DELIVERIES_KEPT_DAYS = 2;

/**
 * Alternates between stale records and sync pages, so that neither a first sync nor a flood of webhooks blocks the
 * other.
 */
async function workAStint(connection: Connection): Promise<void> {
  const end = performance.now() + STINT_MS;
  let steps = [refreshStale, syncPage];
  const failures: unknown[] = [];
  while (steps.length > 0 && performance.now() < end) {
    for (const step of steps) {
      const hasMore = await step(connection).catch((error: unknown) => void failures.push(error));
      if (!hasMore) steps = steps.filter((other) => other !== step);
    }
  }
  if (failures.length > 0) throw failures[0];
}

async function tidy({ engine }: Connection): Promise<void> {
  await forgetFinishedRequests(engine.store);
  await engine.store.write(
    async (tx) => {
      await tx
        .deleteFrom("meta")
        .where(DELIVERIES.all)
        .where("value", "<", addDays(now(engine), -DELIVERIES_KEPT_DAYS))
        .execute();
      // An erased customer's id may be their email address.
      await tx
        .deleteFrom("meta")
        .where(CUSTOMER_LINKS.all)
        .where(({ not, exists, selectFrom }) =>
          not(exists(selectFrom("customers").select("id").whereRef("customers.id", "=", "meta.value"))),
        )
        .execute();
    },
    [LOCKS.shopifySync],
  );
}

export function periodicJobsOf(connection: Connection): PeriodicJob[] {
  let stint: Promise<void> | undefined;
  let isFailing = false;

  function work(): Promise<void> {
    stint ??= workAStint(connection).finally(() => {
      stint = undefined;
    });
    return stint;
  }

  async function watched(run: () => Promise<void>): Promise<void> {
    try {
      await run();
      isFailing = false;
    } catch (error) {
      isFailing = true;
      await noteGap(connection, "the last sync with Shopify failed");
      throw error;
    }
  }

  async function sync(): Promise<void> {
    await markDoneByHand(connection);
    await startPasses(connection);
    await work();
  }

  async function upkeep(): Promise<void> {
    await tidy(connection);
    await subscribe(connection);
  }

  return [
    { name: "Shopify sync", everyMs: connection.settings.syncEveryMs, run: () => watched(sync) },
    // After a failure it waits for the next sync, rather than ask a shop that is down every second.
    { name: "Shopify catch-up", everyMs: CATCH_UP_EVERY_MS, run: async () => isFailing || watched(work) },
    { name: "Shopify upkeep", everyMs: UPKEEP_EVERY_MS, run: upkeep },
  ];
}
