import { unique } from "../base/lists.ts";
import { listOf } from "../base/words.ts";
import { showAmount } from "../money/amount.ts";
import type { Policy } from "../policy/policy.ts";
import { renderTemplate, type TemplateFields, type TemplateName } from "../policy/templates.ts";
import type { Tender } from "../shop/books.ts";
import { orderLabel } from "../shop/pricing.ts";
import type { PaymentType } from "../shop/records.ts";
import { latest } from "./corrections.ts";
import type { Facts } from "./facts.ts";
import { showItems } from "./items.ts";
import type { Offer } from "./offer.ts";
import { newItems } from "./remedies/swaps.ts";
import { standingIn } from "./scope.ts";
import type { CaseState, Draft } from "./state.ts";

const METHOD_NAMES: Record<PaymentType, string> = {
  card: "your card",
  paypal: "your PayPal account",
  gift_card: "your gift card",
  store_credit: "your store credit",
  other: "your original payment method",
};

function methodName({ paymentId, methodId }: Omit<Tender, "amount">, facts: Facts | undefined): string {
  if (!paymentId && methodId === "store_credit") return METHOD_NAMES.store_credit;
  const own = facts?.customer?.paymentMethods?.find(({ id }) => id === methodId);
  const payment =
    facts &&
    standingIn(facts)?.payments.find((each) => (paymentId ? each.id === paymentId : each.methodId === methodId));
  return METHOD_NAMES[own?.type ?? payment?.type ?? "other"];
}

/** A line of working without what only staff need: a tier that changes nothing, and who set a figure. */
function forCustomer(line: string): string {
  return line
    .replace(/, at 100%(?: \(set on review\))? = [^=]+$/, "")
    .replace(" (set on review)", "")
    .replace(/^Set on review/, "Amount agreed");
}

export function rmaOf(caseId: string): string {
  return `RMA-${caseId.replace(/^.*-/, "")}`;
}

/** An offer in the customer's terms. */
export function offerFields(offer: Offer, state: CaseState, { settings }: Policy): TemplateFields {
  const { refund, charge, currency, settle, working } = offer;
  const facts = state.lookup?.facts;
  // A working that only says the amount twice is left out, and a gift's recipient is not shown the buyer's figures.
  const plain =
    offer.items.length < 2 &&
    working.length <= 2 &&
    !/[−+(]/.test(working.join().replace(offer.items[0]?.name ?? "", ""));
  return {
    items: showItems(offer.items),
    newItems: newItems(offer),
    amount: refund && showAmount(refund.amount, currency),
    destination: refund && listOf(unique(refund.tenders.map((tender) => methodName(tender, facts)))),
    storeCredit: refund?.method === "store_credit",
    charge: charge && showAmount(charge.amount, currency),
    chargeMethod: charge && methodName(charge, facts),
    goodwill: offer.goodwill ? showAmount(offer.goodwill, settings.currency) : undefined,
    working: plain || facts?.missing ? [] : working.map(forCustomer),
    sendBack: settle !== undefined,
    onReceipt: settle === "on_receipt",
    onScan: settle === "on_scan",
    rma: rmaOf(state.caseId),
    instructions: settings.returns.instructions,
    days: settings.returns.expireAfterDays?.toString(),
  };
}

/** Fills a template and sets it in a letter. Someone who has only claimed an identity is not told its name. */
export function writeLetter(
  kind: TemplateName,
  fields: TemplateFields,
  state: CaseState,
  { templates, settings }: Policy,
): Draft {
  const facts = state.lookup?.facts;
  const understanding = state.understand?.understanding;
  const order = facts?.order && !facts.missing ? orderLabel(facts.order) : (understanding?.orderId ?? undefined);
  const name = understanding?.identity === "claimed" ? undefined : facts?.customer?.name?.trim().split(/\s+/)[0];
  const hasWorking = Array.isArray(fields.working) && fields.working.length > 0;
  const all = { name, order, shop: settings.shopName, hasWorking, ...fields };
  const tone = latest(state, "tone")?.tone ?? "plain";
  return {
    kind,
    text: renderTemplate(templates[`letter_${tone}`], { ...all, body: renderTemplate(templates[kind], all) }),
  };
}
