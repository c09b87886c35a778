import { messageOf, StoreError } from "../../base/errors.ts";
import { addDays, addMs } from "../../base/time.ts";
import { type Engine, now, SYSTEM } from "../../engine/engine.ts";
import { getAction, updateAction } from "../../ledger/actions.ts";
import { dataWith } from "../../ledger/in-flight.ts";
import { awaitsPayment, linkOf } from "../../ledger/payment-link.ts";
import type { ActionRow } from "../../store/schema.ts";
import { sendPaymentLetter } from "../actions/payment-letters.ts";
import { applyCommand } from "../apply-command.ts";
import { releaseReturn } from "../returns/release-return.ts";
import { type CaseTransaction, changeCase } from "../storage/case-rows.ts";
import { cancelUnpaid } from "./cancel-unpaid.ts";
import { liveCheckouts } from "./checkouts.ts";
import { followCheckout } from "./follow-checkout.ts";
import { failPayment } from "./record-payment.ts";

const RETRY_MS = 900_000;
/** A bank debit can take 14 business days to confirm. */
const PROCESSING_DAYS = 21;
const GOODS_SENT =
  "The customer has sent the goods back, and has not paid the difference in time. Retry to send a new link, or call this off and return or refund their goods.";

const isOverdue = (charge: ActionRow | undefined, at: string): charge is ActionRow =>
  charge !== undefined && awaitsPayment(charge) && (linkOf(charge)?.expiresAt ?? at) <= at;

/** The charge waits while its checkout may be paid. After enough tries with a `problem`, a person is asked to look. */
async function keepWaiting(caseTx: CaseTransaction, charge: ActionRow, unreachable?: string): Promise<void> {
  const { change } = caseTx;
  const isSlow = addDays(linkOf(charge)?.expiresAt ?? change.at, PROCESSING_DAYS) < change.at;
  const slow = isSlow ? `The customer's payment is still unconfirmed at ${charge.provider}. Ask them why.` : null;
  const problem = unreachable ? `Its deadline has passed, and its checkout cannot be closed. ${unreachable}` : slow;
  const due_at = addMs(change.at, RETRY_MS);
  await updateAction(change, charge, { problem, attempts: problem ? charge.attempts + 1 : 0, due_at });
  await applyCommand(caseTx, "run_actions", { byWorker: true });
}

async function expire(caseTx: CaseTransaction, charge: ActionRow): Promise<void> {
  const { change, record } = caseTx;
  // Releasing it would leave the customer with neither their goods nor the new ones.
  if (record.return?.scannedAt || record.return?.received.length) return failPayment(caseTx, charge, GOODS_SENT);
  const link = linkOf(charge);
  await applyCommand(caseTx, "expire_payment", {
    entry: () => ({ facts: { actionId: charge.id } }),
    async work() {
      const data = dataWith(charge, { link: link && { ...link, ended: "expired" } });
      await updateAction(change, charge, { data, problem: null });
      await sendPaymentLetter(caseTx, "expired", charge);
      await cancelUnpaid(caseTx);
      await releaseReturn(caseTx);
    },
  });
}

/** Ends a charge whose deadline has passed. Nothing is released until the provider says that it can no longer be paid. */
export async function expirePayment(engine: Engine, actionId: string): Promise<void> {
  const overdue = await getAction(engine.store.db, actionId);
  if (!isOverdue(overdue, now(engine))) return;
  let unreachable: string | undefined;
  for (const { id } of await liveCheckouts(engine.store.db, overdue.case_id)) {
    await followCheckout(engine, id, { closing: true }).catch((error: unknown) => {
      if (error instanceof StoreError) throw error;
      unreachable = messageOf(error);
    });
  }
  await changeCase(engine, overdue.case_id, SYSTEM, async (caseTx) => {
    const { tx, at } = caseTx.change;
    const charge = await getAction(tx, actionId);
    if (!isOverdue(charge, at)) return;
    const mayBePaid = (await liveCheckouts(tx, charge.case_id)).some(({ action_id }) => action_id === actionId);
    await (mayBePaid ? keepWaiting(caseTx, charge, unreachable) : expire(caseTx, charge));
  });
}
