// A checkout is one page at a provider on which a charge can be paid. It is stored before its address is given to
// anybody, so every page that can be paid is followed up until it is paid or closed, whatever becomes of its charge.

import { addMs } from "../../base/time.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Change } from "../../ledger/audit.ts";
import type { Checkouts } from "../../ledger/provider.ts";
import type { CheckoutRow } from "../../store/schema.ts";
import type { Db } from "../../store/store.ts";

const SHORTEST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 3_600_000;

export function getCheckout(db: Db, id: string): Promise<CheckoutRow | undefined> {
  return db.selectFrom("checkouts").selectAll().where("id", "=", id).executeTakeFirst();
}

/** The checkouts of a case that may yet be paid. */
export function liveCheckouts(db: Db, caseId: string): Promise<CheckoutRow[]> {
  return db.selectFrom("checkouts").selectAll().where("case_id", "=", caseId).where("due_at", "is not", null).execute();
}

export function checkoutsAt({ providers }: Engine, provider: string | null): Checkouts {
  const checkouts = providers.find(({ name }) => name === provider)?.checkouts;
  if (!checkouts) throw new Error(`It was meant for ${provider}, which is not set up in this process.`);
  return checkouts;
}

/** Most customers pay within minutes of opening the link, so the wait grows with the checkout's age. */
export function nextLook(at: string, openedAt: string): string {
  const waitMs = (Date.parse(at) - Date.parse(openedAt)) / 4;
  return addMs(at, Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_WAIT_MS, waitMs)));
}

/** Has the next round of due work ask after a charge's checkout, and close it if nothing is owed any more. */
export async function followSoon({ tx, at }: Pick<Change, "tx" | "at">, actionId: string): Promise<void> {
  await tx
    .updateTable("checkouts")
    .set({ due_at: at })
    .where("action_id", "=", actionId)
    .where("due_at", "is not", null)
    .execute();
}
