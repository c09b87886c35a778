import { InputError } from "../../base/errors.ts";
import type { OrderStatus } from "../../shop/records.ts";
import { keyOf, quoted } from "../spelling/text.ts";
import type { PaymentState } from "./exported-order.ts";

/** How far an order's goods have come. `partial` has some of its lines shipped. */
export type Progress = OrderStatus | "partial";

function table<Meaning>(rows: [Meaning, string][]): Map<string, Meaning> {
  return new Map(rows.flatMap(([meaning, words]) => words.split(",").map((word) => [keyOf(word), meaning] as const)));
}

const PROGRESS = table<Progress>([
  ["pending", "pending, unfulfilled, unshipped, open, new, scheduled, on hold, not eligible"],
  ["pending", "pending payment, awaiting payment, awaiting fulfillment, awaiting shipment"],
  ["processing", "processing, processed, in progress, confirmed"],
  ["partial", "partial, partially fulfilled, partially shipped"],
  ["shipped", "fulfilled, shipped, dispatched, sent, in transit"],
  ["delivered", "delivered, completed, complete"],
  ["cancelled", "cancelled, canceled, void, voided, failed, restocked"],
]);

const PAYMENT = table<PaymentState>([
  ["unpaid", "unpaid, pending, pending payment, awaiting payment, on hold, due, overdue, authorized, authorised"],
  ["unpaid", "void, voided, expired, failed, declined, cancelled, canceled"],
  ["partly paid", "partially paid, partly paid"],
  ["paid", "paid, captured, settled, succeeded, completed, complete"],
  ["partly refunded", "partially refunded, partly refunded"],
  ["refunded", "refunded, fully refunded, returned"],
]);

export function readProgress(word: string): Progress {
  const progress = PROGRESS.get(keyOf(word));
  if (progress) return progress;
  throw new InputError(
    `${quoted(word)} is not a known status; use pending, processing, partial, fulfilled, delivered or cancelled`,
  );
}

export function readPaymentState(word: string): PaymentState {
  const state = PAYMENT.get(keyOf(word));
  if (state) return state;
  throw new InputError(
    `${quoted(word)} is not a known payment status; use paid, partially paid, pending, authorized, voided, ` +
      "partially refunded or refunded",
  );
}

/** Reads a column that is simply called "status": its word may speak of the goods, the money or both. */
export function readStatus(word: string): { progress?: Progress; payment?: PaymentState } {
  const payment = PAYMENT.get(keyOf(word));
  return { progress: payment ? PROGRESS.get(keyOf(word)) : readProgress(word), payment };
}
