import fc from "fast-check";
import { sumOf } from "../../src/base/lists.ts";
import { formatAmount } from "../../src/money/amount.ts";
import { NOW } from "../support/shop.ts";

const percent = (most: number) => fc.integer({ min: 0, max: most });
const part = (amount: number, share: number) => Math.floor((amount * share) / 100);

const lines = fc.record({
  quantity: fc.integer({ min: 1, max: 4 }),
  unitPrice: fc.integer({ min: 100, max: 20_000 }),
  off: percent(50),
  taxRate: percent(25),
});

/** An order in minor units, with a total that is worked out here and not by the code under test. */
export const orders = fc
  .record({
    currency: fc.constantFrom("USD", "JPY", "KWD"),
    lines: fc.array(lines, { minLength: 1, maxLength: 3 }),
    off: percent(50),
    shipping: fc.constantFrom(0, 499),
    taxIncluded: fc.boolean(),
    giftShare: fc.constantFrom(0, 0, 33),
  })
  .map(({ currency, off, shipping, taxIncluded, giftShare, ...drawn }) => {
    const priced = drawn.lines.map(({ quantity, unitPrice, off: lineOff, taxRate }, index) => {
      const discount = part(quantity * unitPrice, lineOff);
      const net = quantity * unitPrice - discount;
      return { id: `L${index + 1}`, quantity, unitPrice, discount, net, tax: part(net, taxRate) };
    });
    const net = sumOf(priced, (line) => line.net);
    const discount = part(net, off);
    const goods = net - discount + (taxIncluded ? 0 : sumOf(priced, (line) => line.tax));
    const gift = part(goods, giftShare);
    return { currency, lines: priced, discount, shipping, taxIncluded, goods, gift, card: goods + shipping - gift };
  });

export type RandomOrder = typeof orders extends fc.Arbitrary<infer Order> ? Order : never;

/** What has happened to the order in other systems. */
export interface Elsewhere {
  refunds: { id: string; amount: number }[];
  disputes: { id: string; amount: number; status: string }[];
  /** Units of the first line. */
  returned: number;
}

export const nothingElsewhere = (): Elsewhere => ({ refunds: [], disputes: [], returned: 0 });

/** The order as `A-1` in a shop file. Each line can be swapped for a `cheap`, a `dear` or a `gone` variant. */
export function shopFileOf(order: RandomOrder, elsewhere = nothingElsewhere()) {
  const { currency, taxIncluded } = order;
  const show = (amount: number) => formatAmount(amount, currency);
  const shown = <T extends { amount: number }>(sum: T) => ({ ...sum, amount: show(sum.amount) });
  const products = order.lines.map(({ id, unitPrice }) => ({
    id,
    currency,
    variants: Object.entries({ bought: 100, cheap: 60, dear: 130, gone: 100 }).map(([kind, share]) => ({
      id: `${id}-${kind}`,
      options: { kind },
      price: show(part(unitPrice, share)),
      stock: kind === "gone" ? 0 : 100,
    })),
  }));
  const record = {
    ...{ id: "A-1", customerId: "C1", currency, taxIncluded, status: "delivered", deliveredAt: NOW },
    discount: show(order.discount),
    shipping: show(order.shipping),
    lines: order.lines.map(({ id, quantity, unitPrice, discount, tax }, index) => ({
      ...{ id, quantity, variantId: `${id}-bought`, returned: index === 0 ? elsewhere.returned : 0 },
      ...{ unitPrice: show(unitPrice), discount: show(discount), tax: show(tax) },
    })),
    payments: [
      { id: "card", methodId: "card", type: "card", amount: show(order.card), refunds: elsewhere.refunds.map(shown) },
      ...(order.gift > 0 ? [{ id: "gift", type: "gift_card", amount: show(order.gift) }] : []),
    ],
    disputes: elsewhere.disputes.map(shown),
  };
  const paymentMethods = [{ id: "card" }, { id: "paypal", type: "paypal" }];
  return { customers: [{ id: "C1", paymentMethods }], products, orders: [record] };
}

export const GOODWILL_CAP = 50;

/** A policy that allows everything, so that only the engine's own guarantees stand in the way. */
export function permissivePolicy(currency: string, settle: string, gate: string) {
  const rule = (id: string, step: string, when: string, effect: string) =>
    `\`\`\`rule\nid: ${id}\nstep: ${step}\nwhen: ${when}\nthen: ${effect}\nquote: Yes\n\`\`\`\n`;
  return [
    `---\nformat: 1\ncurrency: ${currency}\ntimeZone: UTC`,
    `returns: { assumeCondition: unused, settle: ${settle}, expireAfterDays: 2 }`,
    `goodwill: { cap: ${GOODWILL_CAP}, days: 365 }\n---\n## Anything\n\nYes.\n`,
    rule("allowed", "eligibility", "true", "approve"),
    rule("used", "remedy", 'line.condition == "used"', "offer\npercent: 62.5"),
    rule("signed", "authority", "true", gate),
  ].join("\n");
}
