import { sumOf } from "../../src/base/lists.ts";

export interface Refund {
  id: string;
  object: "refund";
  amount: number;
  currency: string;
  payment_intent: string;
  charge: string;
  status: string;
  failure_reason?: string;
  metadata: Record<string, string>;
}

export type Dispute = Omit<Refund, "object"> & { object: "dispute" };

export interface StripeEvent {
  id: string;
  object: "event";
  type: string;
  created: number;
  data: { object: Refund | Dispute };
}

export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isLive = ({ status }: Refund) => status !== "failed" && status !== "canceled";

/** A Stripe account's own books. They share no code with Redress's. The payment `pi_X` has the charge `ch_X`. */
export class StripeAccount {
  readonly payments = new Map<string, { id: string; amount: number; currency: string }>();
  readonly subscriptions = new Map<string, { id: string; status: string; cancel_at_period_end: boolean }>();
  readonly refunds: Refund[] = [];
  readonly disputes: Dispute[] = [];
  readonly events: StripeEvent[] = [];
  onEvent: (event: StripeEvent) => void = () => {};
  /** The status in which a refund made through the API starts. */
  firstStatus = () => "succeeded";

  constructor(readonly now: () => number = Date.now) {}

  pay(id: string, amount: number, currency = "usd") {
    this.payments.set(id, { id, amount, currency });
  }

  payment(reference: string) {
    const payment = this.payments.get(reference.replace(/^ch_/, "pi_"));
    if (!payment) throw new Refused(404, "resource_missing", `No such payment: '${reference}'`);
    return payment;
  }

  refunded(reference: string) {
    const { id } = this.payment(reference);
    return sumOf(this.refunds, (refund) => (refund.payment_intent === id && isLive(refund) ? refund.amount : 0));
  }

  /** Without metadata, this is a refund made in the dashboard. */
  refund(reference: string, amount: number, metadata: Record<string, string> = {}, status = "succeeded") {
    const payment = this.payment(reference);
    const left = payment.amount - this.refunded(reference);
    if (this.disputes.some((dispute) => dispute.payment_intent === payment.id && dispute.status !== "won"))
      throw new Refused(400, "charge_disputed", "The charge has been charged back.");
    if (left === 0) throw new Refused(400, "charge_already_refunded", "The charge has already been refunded.");
    if (amount > left) throw new Refused(400, "amount_too_large", "The amount is greater than what is unrefunded.");
    const id = `re_${this.refunds.length + 1}`;
    const refund: Refund = { id, object: "refund", amount, status, metadata, ...this.on(reference) };
    this.refunds.push(refund);
    this.announce("refund.created", refund);
    return refund;
  }

  settle(refund: Refund, status: "succeeded" | "failed" | "canceled") {
    Object.assign(refund, { status }, status === "failed" && { failure_reason: "expired_or_canceled_card" });
    this.announce(status === "failed" ? "refund.failed" : "refund.updated", refund);
  }

  dispute(reference: string, amount: number) {
    const fields = { id: `dp_${this.disputes.length + 1}`, amount, status: "needs_response", metadata: {} };
    const dispute: Dispute = { object: "dispute", ...fields, ...this.on(reference) };
    this.disputes.push(dispute);
    this.announce("charge.dispute.created", dispute);
    return dispute;
  }

  closeDispute(dispute: Dispute, status: "won" | "lost") {
    dispute.status = status;
    this.announce("charge.dispute.closed", dispute);
  }

  private on(reference: string) {
    const { id, currency } = this.payment(reference);
    return { payment_intent: id, charge: id.replace("pi_", "ch_"), currency };
  }

  private announce(type: string, subject: Refund | Dispute) {
    const [id, created] = [`evt_${this.events.length + 1}`, Math.floor(this.now() / 1000)];
    const event: StripeEvent = { id, object: "event", type, created, data: { object: { ...subject } } };
    this.events.push(event);
    this.onEvent(event);
  }
}
