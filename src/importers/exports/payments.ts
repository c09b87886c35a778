import { InputError } from "../../base/errors.ts";
import { sumOf } from "../../base/lists.ts";
import { type Minor, showAmount } from "../../money/amount.ts";
import type { Payment, PaymentType } from "../../shop/records.ts";
import { compact } from "../json-record.ts";
import { keyOf, quoted } from "../spelling/text.ts";
import type { Warn } from "../warnings.ts";
import type { ExportedOrder, StatedPayment } from "./exported-order.ts";

/** What was really collected on an exported order, and how much of it has gone back. */
export function paymentsOf({ payment, sums }: ExportedOrder, total: Minor, warn: Warn): Payment[] {
  const amount = collected(payment, total, sums.lines.length, warn);
  const stated = Math.max(
    payment.refunded ?? 0,
    sumOf(payment.refunds ?? [], (refund) => refund.amount),
  );
  if (stated > amount) {
    warn(
      "refunds above the payment",
      `${showAmount(stated, sums.currency)} is refunded, but only ${showAmount(amount, sums.currency)} was ` +
        "collected; nothing is left to refund",
    );
  }
  if (amount === 0) return [];
  if (payment.state === "partly refunded" && stated === 0) {
    throw new InputError("is partly refunded, but the file does not say by how much; export the refunded amounts too");
  }
  const refunded = payment.state === "refunded" ? amount : Math.min(stated, amount);
  const listed = payment.refunds?.length && stated === refunded;
  const known = refunded > 0 || payment.refunded !== undefined || payment.refunds !== undefined;
  return [
    compact({
      id: "P1",
      type: typeOf(payment.method, warn),
      amount,
      providerRef: payment.reference,
      refunds: listed ? payment.refunds : undefined,
      refunded: known && !listed ? refunded : undefined,
    }),
  ];
}

function collected({ state, outstanding = 0 }: StatedPayment, total: Minor, lineCount: number, warn: Warn): Minor {
  if (state === "unpaid") return 0;
  if (state === "partly paid" && outstanding <= 0) {
    warn("unknown part payments", "is partly paid, but the file has no outstanding balance; it counts as unpaid");
    return 0;
  }
  // Converting a currency line by line leaves up to a minor unit a line "outstanding" on an order paid in full.
  const rounding = state === "partly paid" ? 0 : Math.max(1, lineCount);
  return outstanding > rounding ? Math.max(0, total - outstanding) : total;
}

const METHODS: [RegExp, PaymentType][] = [
  [/gift(card|voucher|certificate)/, "gift_card"],
  [/storecredit/, "store_credit"],
  [/paypal|^ppcp|^ppec/, "paypal"],
  [/manual|cash|^cod$|bank|bacs|transfer|cheque|^check(payments?)?$|moneyorder|invoice|^other$|^custom$/, "other"],
];

function typeOf(method: string | undefined, warn: Warn): PaymentType {
  if (!method) return "card";
  const typeOfOne = (name: string): PaymentType => METHODS.find(([words]) => words.test(keyOf(name)))?.[1] ?? "card";
  const [type = "card", ...others] = new Set(method.split(/[+,]/).map(typeOfOne));
  if (others.length === 0) return type;
  warn("split payments", `was paid by ${quoted(method)} in unknown shares; it counts as one payment of type "other"`);
  return "other";
}
