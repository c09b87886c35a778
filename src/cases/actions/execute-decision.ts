import { addDays, type Instant, localDate } from "../../base/time.ts";
import { conclude } from "../../decide/conclusion.ts";
import { planOf } from "../../decide/decision.ts";
import { returnInstructions, rmaOf } from "../../decide/letters/letter.ts";
import { voiceOf } from "../../decide/letters/voice.ts";
import { itemsSentBack, type Offer, waitsForGoods } from "../../decide/remedies/offer.ts";
import { chargeActions } from "../../decide/remedies/payout.ts";
import { splitOffer } from "../../decide/remedies/split-offer.ts";
import { outputOf } from "../../decide/state.ts";
import { actionFacts } from "../../ledger/actions.ts";
import { type ReservationOwner, reserve } from "../../ledger/reserve.ts";
import type { Policy } from "../../policy/policy.ts";
import { auditCase, type CaseTransaction } from "../storage/case-rows.ts";
import { recordWithDecision } from "./own-books.ts";

export function reservationOwnerOf(
  { engine, record, policy }: CaseTransaction,
  automaticDay: string | null,
): ReservationOwner {
  const { asker, order } = outputOf(record.state, "lookup").facts;
  return { caseId: record.id, orderId: order?.id, asker, settings: policy.settings, automaticDay, newId: engine.newId };
}

export function deadlineFrom(at: Instant, { settings }: Policy): Instant | undefined {
  const days = settings.returns.expireAfterDays;
  return days === undefined ? undefined : addDays(at, days);
}

async function reserveOffer(caseTx: CaseTransaction, offer: Offer, signed: boolean): Promise<void> {
  const { change, record, policy } = caseTx;
  const { currency, timeZone } = policy.settings;
  const waits = waitsForGoods(offer);
  const expected = itemsSentBack(offer);
  const kept = offer.items.filter((item) => item.kept);
  // A price difference is collected first, so that nobody posts a parcel for an exchange that they then do not pay for.
  const held = waits && offer.charge ? { ...offer, charge: undefined, prepaid: offer.charge.amount } : offer;
  // What the customer keeps has nothing to wait for, so it is settled at once.
  const { now, later = held } = waits && kept.length > 0 ? splitOffer(held, kept, expected) : {};
  const { main } = planOf(later, currency);
  const extra = [...(now ? planOf(now, currency).main : []), ...planOf(offer, currency).extra];
  const actions = await reserve(change, reservationOwnerOf(caseTx, signed ? null : localDate(change.at, timeZone)), [
    ...(waits ? chargeActions(offer) : []).map((action) => ({ action, held: false })),
    ...main.map((action) => ({ action, held: waits })),
    ...extra.map((action) => ({ action, held: false })),
  ]);
  await auditCase(change, record, "actions.reserved", {
    facts: { signed, waitsForGoods: waits, actions: actions.map(actionFacts) },
  });
  await recordWithDecision(caseTx, actions);
  if (!offer.settle) return;
  const prepaidBy = actions.find(({ type }) => type === "charge")?.id;
  const waiting = waits ? { held: later, prepaidBy, expiresAt: deadlineFrom(change.at, policy) } : {};
  record.return = {
    // An amended return keeps its label.
    labelUrl: record.return?.labelUrl,
    tracking: record.return?.tracking,
    rma: rmaOf(record.id),
    instructions: returnInstructions(policy.settings, voiceOf(record.state)),
    expected,
    received: [],
    ...waiting,
  };
}

/** Carries out a decision that has passed its gate. The reservation, the actions and the audit entry commit together. */
export async function executeDecision(caseTx: CaseTransaction, { signed }: { signed: boolean }): Promise<void> {
  const { engine, record } = caseTx;
  if (engine.shadow) return;
  const { offer } = conclude(record.state);
  if (offer) await reserveOffer(caseTx, offer, signed);
  const { draft } = outputOf(record.state, "draft");
  if (draft.text) record.unsent.push(draft);
}
