import { addDays, addMs } from "../../base/time.ts";
import { withParagraph } from "../../decide/letters/letter.ts";
import { voiceOf } from "../../decide/letters/voice.ts";
import { outputOf } from "../../decide/state.ts";
import { auditAction, updateAction } from "../../ledger/actions.ts";
import { dataWith } from "../../ledger/in-flight.ts";
import { fail } from "../../ledger/outcomes.ts";
import { linkOf, type PaymentLink } from "../../ledger/payment-link.ts";
import type { Provider, Task } from "../../ledger/provider.ts";
import type { ActionRow } from "../../store/schema.ts";
import type { CaseTransaction } from "../storage/case-rows.ts";
import { sendPaymentLetter } from "./payment-letters.ts";

const SECRET_CHARACTERS = 26;
const NO_PUBLIC_URL =
  "REDRESS_PUBLIC_URL is not set, so the customer cannot be sent a link to pay. Set it and retry, or collect this by hand and record it as done.";

/** A move to another payment method names the method to charge, and a checkout would accept any. */
export const isPaidByLink = ({ type, remedy }: ActionRow, { checkouts }: Provider): boolean =>
  type === "charge" && remedy !== "payment_change" && checkouts !== undefined;

/** A retry keeps the token, so that the link in an earlier letter works again. */
function newLink({ engine, change, record, policy }: CaseTransaction, action: ActionRow): PaymentLink {
  const { token = engine.newId(action.id, SECRET_CHARACTERS), round = 0, returnWaitMs } = linkOf(action) ?? {};
  const goodsDueAt = record.return?.expiresAt;
  return {
    token,
    url: engine.publicUrl && `${engine.publicUrl}/pay/${token}`,
    expiresAt: addDays(change.at, policy.settings.returns.payWithinDays),
    round,
    returnWaitMs: goodsDueAt ? Date.parse(goodsDueAt) - Date.parse(change.at) : returnWaitMs,
  };
}

/** Sends the customer a link to pay a charge. The provider hears nothing of it until the link is opened. */
export async function requestPayment(
  caseTx: CaseTransaction,
  action: ActionRow,
  task: Task,
  provider: Provider,
): Promise<void> {
  const { change, record } = caseTx;
  const link = newLink(caseTx, action);
  const problem = provider.checkouts?.whyNot?.(task) ?? (link.url ? undefined : NO_PUBLIC_URL);
  if (record.return) record.return.expiresAt = undefined;
  const asked = await updateAction(change, action, {
    provider: provider.name,
    // The customer chooses how to pay, so no stored method's balance may move.
    method_id: null,
    sent: 0,
    attempts: 0,
    problem: null,
    due_at: link.expiresAt,
    data: dataWith(action, { link: problem ? { ...link, ended: "failed" } : link }),
  });
  if (problem) return fail(change, asked, problem);
  await auditAction(change, "payment_requested", asked);
  await sendPaymentLetter(caseTx, "requested", asked);
}

/** Once a charge has been paid by its link or by hand, the next letter says so, and the return's deadline starts again. */
export function resumeReturn({ change, record }: CaseTransaction, charge: ActionRow): void {
  const link = linkOf(charge);
  const waitMs = link?.returnWaitMs;
  // The approval would ask for goods that have all come. The letter about their arrival says the rest.
  if (link && record.return?.expected.length === 0 && record.unsent.length > 1)
    record.unsent = record.unsent.filter(({ text }) => text !== outputOf(record.state, "draft").draft.text);
  const [next] = record.unsent;
  if (link && next && charge.amount && charge.currency) {
    const { say, money } = voiceOf(record.state);
    const paid = say("pay.paid.detail", { amount: money(charge.amount, charge.currency) });
    record.unsent[0] = withParagraph(next, paid, next.body ? "first" : "last");
  }
  if (record.return?.held && waitMs !== undefined) record.return.expiresAt = addMs(change.at, waitMs);
}
