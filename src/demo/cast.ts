import { addDays, type Instant } from "../base/time.ts";
import { parseAmount, showAmount } from "../money/amount.ts";
import { showAddress } from "../shop/address.ts";
import { totalOf } from "../shop/pricing.ts";
import type { Address, Customer, Order, ShopRecord } from "../shop/records.ts";
import { Dice, inTurn } from "./dice.ts";
import { chooseGood, type Good, goodsOf } from "./goods.ts";
import type { Script, Story } from "./script.ts";

const DAYS_TO_SHIP = 1;
const DAYS_IN_TRANSIT = 3;

/** One playing of a story. */
export interface Part {
  story: Story;
  /** Which playing this is, so that phrasings are taken in turn. */
  turn: number;
  startsAt: Instant;
  customer: Customer;
  order: Order;
  /** What the phrasings' placeholders stand for. */
  words: Record<string, string>;
  records: ShopRecord[];
  dice: Dice;
}

interface Stage {
  script: Script;
  goods: Good[];
  currency: string;
  nextNumber(): number;
}

function addressFrom({ streets, towns }: Script, dice: Dice): Address {
  return { line1: `${dice.whole(3, 480)} ${dice.oneOf(streets)}`, ...dice.oneOf(towns) };
}

const phoneFrom = (dice: Dice): string => `+1${dice.oneOf([312, 415, 617, 206])}5550${dice.whole(100, 199)}`;

function newCustomer({ script, nextNumber }: Stage, index: number, dice: Dice): Customer {
  // The two lists' lengths share no factor, so no pair comes up twice.
  const name = `${inTurn(script.firstNames, index)} ${inTurn(script.lastNames, index * 7)}`;
  const number = nextNumber();
  return {
    id: `C${number}`,
    name,
    email: `${name.toLowerCase().replace(" ", ".")}@example.net`,
    phone: phoneFrom(dice),
    address: addressFrom(script, dice),
    status: "active",
    paymentMethods: [{ id: `card-${number}`, type: "card" }],
  };
}

interface Purchase extends Pick<Story["order"], "state" | "finalSale"> {
  good: Good;
  /** When it reached its state. */
  since: Instant;
}

function newOrder({ script, currency, nextNumber }: Stage, customer: Customer, purchase: Purchase, dice: Dice): Order {
  const { good, state, since, finalSale } = purchase;
  const number = nextNumber();
  const deliveredAt = state === "delivered" ? since : undefined;
  const shippedAt = deliveredAt ? addDays(since, -DAYS_IN_TRANSIT) : state === "shipped" ? since : undefined;
  const tax = Math.round((good.price * dice.oneOf([0, 0, 5, 6, 8])) / 100);
  const order: Order = {
    id: `ORD-${number}`,
    number: `#${number}`,
    customerId: customer.id,
    currency,
    status: state,
    placedAt: shippedAt ? addDays(shippedAt, -DAYS_TO_SHIP) : since,
    lines: [
      { id: "L1", variantId: good.variant?.id, name: good.name, quantity: 1, unitPrice: good.price, tax, finalSale },
    ],
    shipping: dice.chance(0.5) ? parseAmount(7, currency) : 0,
    shippingAddress: customer.address,
  };
  const parcel = {
    id: "S1",
    status: deliveredAt ? "delivered" : "in_transit",
    carrier: dice.oneOf(script.carriers),
    trackingUrl: `https://track.example.com/${number}-1`,
    shippedAt,
    deliveredAt,
  };
  const methodId = customer.paymentMethods?.[0]?.id;
  return {
    ...order,
    payments: [{ id: `pay-${number}`, methodId, type: "card", amount: totalOf(order) }],
    shipments: shippedAt ? [parcel] : undefined,
  };
}

function wordsFor(stage: Stage, story: Story, good: Good, { name = "" }: Customer, dice: Dice): Part["words"] {
  const plural = /[^s]s$/.test(good.name);
  const unit = parseAmount(1, stage.currency);
  const shareOfPrice = (share: number): string =>
    showAmount(Math.ceil((good.price * share) / unit) * unit, stage.currency).replace(/\.0+$/, "");
  const other = good.siblings.length > 0 ? dice.oneOf(good.siblings).options?.[story.order.option ?? ""] : undefined;
  return {
    name,
    first: name.split(" ")[0] ?? "",
    item: good.name.toLowerCase(),
    it: plural ? "them" : "it",
    they: plural ? "they" : "it",
    is: plural ? "are" : "is",
    other: other ?? "larger",
    part: shareOfPrice(0.2),
    most: shareOfPrice(0.6),
    phone: phoneFrom(dice),
    address: showAddress(addressFrom(stage.script, dice)),
  };
}

function castPart(stage: Stage, story: Story, turn: number, index: number, end: Instant): Part {
  const dice = new Dice(`part ${index} of the demo`);
  const startsAt = addDays(end, -dice.between(story.hoursAgo) / 24);
  const customer = { ...newCustomer(stage, index, dice), ...story.customer };
  const earlier = Array.from({ length: dice.whole(0, 2) }, () => {
    const since = addDays(startsAt, -dice.between([70, 300]));
    return newOrder(stage, customer, { good: dice.oneOf(stage.goods), state: "delivered", since }, dice);
  });
  const good = chooseGood(stage.goods, story.order, stage.currency, dice);
  const since = addDays(startsAt, -dice.between(story.order.days));
  const order = newOrder(stage, customer, { ...story.order, good, since }, dice);
  const records: ShopRecord[] = [
    { kind: "customer", record: customer },
    ...[...earlier, order].map((record): ShopRecord => ({ kind: "order", record })),
  ];
  if (story.subscription) {
    const record = { id: `SUB-${stage.nextNumber()}`, customerId: customer.id, plan: story.subscription };
    records.push({ kind: "subscription", record: { ...record, status: "active" } });
  }
  const words = { ...wordsFor(stage, story, good, customer, dice), order: order.number ?? order.id };
  return { story, turn, startsAt, customer, order, words, records, dice };
}

/** Numbers begin above every number in the sample shop, so that none is mistaken for one of its own. */
function firstFreeNumber(sample: readonly ShopRecord[]): number {
  const names = sample.flatMap(({ record }) => [record.id, ("number" in record && record.number) || ""]);
  const highest = Math.max(1000, ...names.map((name) => Number(/\d{1,12}$/.exec(name)?.[0] ?? 0)));
  return Math.ceil((highest + 1) / 1000) * 1000 + 1;
}

/** A new customer and order for each playing of each story, made from the sample shop's products. */
export function castParts(script: Script, sample: readonly ShopRecord[], currency: string, end: Instant): Part[] {
  const products = sample.flatMap((each) => (each.kind === "product" ? [each.record] : []));
  let number = firstFreeNumber(sample);
  const stage: Stage = { script, goods: goodsOf(products, script, currency), currency, nextNumber: () => number++ };
  return script.stories
    .flatMap((story) => Array.from({ length: story.count }, (_, turn) => ({ story, turn })))
    .map(({ story, turn }, index) => castPart(stage, story, turn, index, end));
}
