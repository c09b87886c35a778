import { isDeepStrictEqual } from "node:util";
import { sumOf, unique } from "../base/lists.ts";
import type { Entry } from "./books.ts";
import { UNPRICED_ITEMS, wrongTotal } from "./order-doubts.ts";
import { paymentsOf, sumOfParts, totalOf } from "./pricing.ts";
import type { Line, Order, Payment } from "./records.ts";

type Fields = Record<string, unknown>;
type Identified = { id: string };

const isIdList = (value: unknown): value is Identified[] =>
  Array.isArray(value) && value.every((item) => typeof item?.id === "string");

function withoutBlanks<T extends object>(record: T): T {
  return JSON.parse(JSON.stringify(record));
}

/** A field that a file leaves out keeps the value that an earlier file gave it. */
export function overlay<T extends object>(earlier: T, incoming: T): T {
  return { ...earlier, ...withoutBlanks(incoming) };
}

function unionById<T extends Identified>(earlier: T[] | undefined, incoming: T[] | undefined): T[] | undefined {
  if (!earlier || !incoming) return incoming ?? earlier;
  return [...new Map([...earlier, ...incoming].map((item) => [item.id, item])).values()];
}

/**
 * A bare `refunded` sum from the shop is taken to include what Redress has paid on that payment, so only the rest
 * counts as refunded elsewhere. It never goes down: an older export must not make money refundable again.
 */
function mergePayment(earlier: Payment | undefined, incoming: Payment, entries: readonly Entry[]): Payment {
  const ours = sumOf(entries, (entry) =>
    entry.paymentId === incoming.id && entry.status === "succeeded" ? entry.amount : 0,
  );
  const refunded = Math.max(earlier?.refunded ?? 0, (incoming.refunded ?? 0) - ours);
  return {
    ...incoming,
    refunded: refunded || undefined,
    refunds: unionById(earlier?.refunds, incoming.refunds),
    providerRefunds: unionById(earlier?.providerRefunds, incoming.providerRefunds),
  };
}

/** The ledger knows a payment by its name, so one that Redress has paid on keeps it, whatever a newer file calls it. */
function underLedgerNames(earlier: Order, incoming: readonly Payment[], entries: readonly Entry[]): Payment[] {
  const before = paymentsOf(earlier);
  const isListed = (list: readonly Payment[], { id }: Payment): boolean => list.some((each) => each.id === id);
  const payments = [...incoming];
  for (const old of before) {
    if (isListed(incoming, old) || !entries.some(({ paymentId }) => paymentId === old.id)) continue;
    const unknown = payments.filter((payment) => !isListed(before, payment));
    const sameType = unknown.filter(({ type }) => type === old.type);
    const heir = [...sameType, ...unknown].find(({ amount }) => amount === old.amount) ?? sameType[0];
    if (heir) payments[payments.indexOf(heir)] = { ...heir, id: old.id };
  }
  return payments;
}

/** Another export of the same order may name its payments differently. Refunds on the old names move to the new. */
function carryRefunds(dropped: readonly Payment[], payments: readonly Payment[]): Payment[] {
  const refundedOn = (payment: Payment): number =>
    Math.max(
      payment.refunded ?? 0,
      sumOf(payment.refunds ?? [], (refund) => refund.amount),
    );
  // A refund restated with the amount 0 on the same payment has failed. It is not one that the file omitted.
  const lessFailed = (payment: Payment): Payment => {
    const restated = payments.find(({ id }) => id === payment.id)?.refunds;
    const hasFailed = (id: string): boolean => restated?.find((refund) => refund.id === id)?.amount === 0;
    return { ...payment, refunds: payment.refunds?.filter(({ id }) => !hasFailed(id)) };
  };
  const missing = sumOf(dropped.map(lessFailed), refundedOn) - sumOf(payments, refundedOn);
  return payments.map((payment, index) =>
    index === 0 && missing > 0 ? { ...payment, refunded: refundedOn(payment) + missing } : payment,
  );
}

/** A line's returned units once its quantity is restated. Units that have left the line are not counted on it again. */
export function stillReturned(earlier: Line, quantity: number): number {
  return Math.max(0, (earlier.returned ?? 0) - Math.max(0, earlier.quantity - quantity));
}

/** A line keeps its returned units and, while it is for the same goods, the marks that the newer file leaves out. */
function mergeLine(earlier: Line | undefined, incoming: Line): Line {
  const same = earlier?.variantId === incoming.variantId && earlier?.name === incoming.name ? earlier : undefined;
  return {
    ...incoming,
    tags: incoming.tags ?? same?.tags,
    finalSale: incoming.finalSale ?? same?.finalSale,
    bundleId: incoming.bundleId ?? same?.bundleId,
    freeGiftFrom: incoming.freeGiftFrom ?? same?.freeGiftFrom,
    compareAtPrice: incoming.compareAtPrice ?? (same?.freeGiftFrom === undefined ? undefined : same.compareAtPrice),
    imageUrl: incoming.imageUrl ?? same?.imageUrl,
    weightGrams: incoming.weightGrams ?? same?.weightGrams,
    returned: Math.max(incoming.returned ?? 0, stillReturned(earlier ?? incoming, incoming.quantity)) || undefined,
  };
}

/** A newer file settles the doubts of an older one, unless the order keeps the older file's lines. */
function doubtsAfter(earlier: Order, incoming: Order, merged: Order): string[] | undefined {
  if (incoming.lines || !earlier.lines) return incoming.doubts;
  const mismatch = wrongTotal(sumOfParts(merged), totalOf(merged), earlier.lines.length, merged.currency);
  const doubts = unique([...(earlier.doubts ?? []), ...(incoming.doubts ?? []), ...(mismatch ? [mismatch] : [])]);
  const open = doubts.filter((doubt) => doubt !== UNPRICED_ITEMS);
  return open.length > 0 ? open : undefined;
}

/** Brings an order up to date from a newer file, without forgetting a refund, a dispute or a returned unit. */
export function overlayOrder(earlier: Order, incoming: Order, entries: readonly Entry[]): Order {
  const named = incoming.payments && underLedgerNames(earlier, incoming.payments, entries);
  const payments = named?.map((payment) =>
    mergePayment(
      earlier.payments?.find(({ id }) => id === payment.id),
      payment,
      entries,
    ),
  );
  const earlierLines = new Map(earlier.lines?.map((line) => [line.id, line]));
  const lines = incoming.lines?.map((line) => mergeLine(earlierLines.get(line.id), line));
  // A stated total, discount, shipping charge or fee is valid only for the lines that it was imported with.
  const kept = lines
    ? { ...earlier, total: undefined, discount: undefined, shipping: undefined, fees: undefined }
    : earlier;
  const merged = overlay(kept, {
    ...incoming,
    lines,
    payments: payments && carryRefunds(earlier.payments ?? [], payments),
    disputes: unionById(earlier.disputes, incoming.disputes),
  });
  return withoutBlanks({ ...merged, doubts: doubtsAfter(earlier, incoming, merged) });
}

function keepListEdits(before: Identified[], edited: Identified[], incoming: Identified[]): unknown[] {
  const find = (list: Identified[], id: string): Identified | undefined => list.find((item) => item.id === id);
  const merged = incoming.map((item) => {
    const [was, mine] = [find(before, item.id), find(edited, item.id)];
    return was && mine ? keepEdits(was, mine, item) : item;
  });
  // Items that Redress added are kept only until the shop adds its own, which then replace them.
  const shopAdded = incoming.some((item) => !find(before, item.id));
  return shopAdded ? merged : [...merged, ...edited.filter((item) => !find(before, item.id))];
}

/**
 * A three-way merge. Where the shop's file still says what it said `before`, Redress's `edited` value stays;
 * where the shop has changed a field since, the shop wins.
 */
export function keepEdits<T extends object>(before: T, edited: T, incoming: T): T {
  const merged: Fields = {};
  for (const key of new Set([...Object.keys(edited), ...Object.keys(incoming)])) {
    const [was, mine, theirs] = [before, edited, incoming].map((record) => (record as Fields)[key]);
    if (isDeepStrictEqual(was, theirs)) merged[key] = mine;
    else if (isIdList(was) && isIdList(mine) && isIdList(theirs)) merged[key] = keepListEdits(was, mine, theirs);
    else merged[key] = theirs;
  }
  return withoutBlanks(merged as T);
}
