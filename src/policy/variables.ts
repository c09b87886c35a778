import { countOf, listOf, spaced } from "../base/words.ts";
import { PARCEL_STATUSES } from "../shop/parcels.ts";
import { ORDER_STATUSES, PAYMENT_TYPES } from "../shop/records.ts";
import { CONDITIONS, IDENTITIES, INTENTS, REASONS, type StepName } from "../shop/vocabulary.ts";
import type { Money } from "./exact-money.ts";

interface ValuesByType {
  string: string;
  int: bigint;
  bool: boolean;
  Money: Money;
  "list<string>": readonly string[];
}

type TypeName = keyof ValuesByType;
export type Value = ValuesByType[TypeName];

export interface Variable<Type extends TypeName = TypeName> {
  type: Type;
  /** What it is, as in "the delivery date is not known". */
  label: string;
  /** Its value in a trace. One without this only sets a rule's scope, and is left out of explanations. */
  say?(value: ValuesByType[Type]): string;
  /** Every value that it can have, so that a misspelt one is caught when the policy loads. */
  values?: readonly string[];
  /** The first step at which it is known, when that is later than its group's. */
  from?: StepName;
}

type Extras<Type extends TypeName> = Omit<Variable<Type>, "type" | "label">;

const of =
  <Type extends TypeName>(type: Type) =>
  (label: string, extras: Extras<Type> = {}): Variable<Type> => ({ type, label, ...extras });

const [text, count, money, list] = [of("string"), of("int"), of("Money"), of("list<string>")];
const flag = (label: string, yes: string, no: string, from?: StepName): Variable<"bool"> =>
  of("bool")(label, { say: (value) => (value ? yes : no), from });
const daysAgo = (label: string, verb: string): Variable<"int"> =>
  count(label, { say: (days) => `${verb} ${countOf(Number(days), "day")} ago` });
const stated = (label: string, values?: readonly string[], from?: StepName): Variable<"string"> =>
  text(label, { values, from, say: (value) => `${label} is ${spaced(value) || "not set"}` });
const amount = (label: string): Variable<"Money"> => money(label, { say: (value) => `${label} is ${value}` });
const tags = (label: string): Variable<"list<string>"> =>
  list(label, { say: (values) => `${label} are ${listOf(values) || "none"}` });

export const SWAP_STATES = ["none", "available", "out_of_stock", "stock_unknown", "same", "not_offered"] as const;
export type SwapState = (typeof SWAP_STATES)[number];

export const REMEDY_NAMES = [
  "return",
  "refund",
  "exchange",
  "cancellation",
  "replacement",
  "price_adjustment",
  "shipping",
  "goodwill",
  "item_change",
  "payment_change",
  "address_change",
  "subscription_cancellation",
  "account_change",
] as const;
export type RemedyName = (typeof REMEDY_NAMES)[number];

export const OUTCOMES = ["approve", "reject", "escalate", "ask", "reply"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Everything that a rule's condition can see. The names are part of the policy format. */
export const VARIABLES = {
  request: {
    intent: text("the intent", { values: INTENTS }),
    identity: stated("the customer's identity", IDENTITIES),
    customerId: text("the customer id"),
    orderId: text("the order id"),
    amount: money("the amount asked for", { say: (value) => `asked for ${value}` }),
    reason: stated("the reason", [...REASONS, "unstated"]),
    gift: flag("whether it was a gift", "it was a gift", "it was not a gift"),
    hasPhoto: flag("whether a photo is attached", "a photo is attached", "no photo is attached"),
    describesDamage: flag("whether damage is described", "the message describes damage", "no damage is described"),
    receivedOn: text("the date of the request", { say: (date) => `asked on ${date}` }),
    receivedMonthDay: text("the day of the request", { say: (day) => `asked on ${day}` }),
    changes: list("the changes asked for", {
      values: ["email", "phone", "address", "payment_method", "items"],
      say: (values) => `it changes ${listOf(values.map(spaced)) || "nothing"}`,
    }),
    method: stated("the payment method named", ["unstated", "original", ...PAYMENT_TYPES], "eligibility"),
    swapsAvailable: flag(
      "whether every swap is in stock",
      "every swap is in stock",
      "not every swap is in stock",
      "eligibility",
    ),
  },
  customer: {
    tier: stated("the customer's tier"),
    status: stated("the customer's status"),
    flags: tags("the customer's flags"),
    tags: tags("the customer's tags"),
    orders: count("the number of orders", { say: (n) => `${countOf(Number(n), "order")} placed` }),
    returnedOrders: count("the number of returned orders", { say: (n) => `${countOf(Number(n), "order")} returned` }),
    recentCases: count("the number of recent requests", { say: (n) => countOf(Number(n), "other recent request") }),
    daysSinceContactChange: daysAgo("the date of the last contact change", "contact details changed"),
  },
  order: {
    status: stated("the order's status", ORDER_STATUSES),
    currency: stated("the order's currency"),
    total: amount("the order's total"),
    returned: money("the amount already returned", {
      say: (value) => `${value} is already refunded, credited or reserved`,
    }),
    tags: tags("the order's tags"),
    placedOn: text("the purchase date", { say: (date) => `bought on ${date}` }),
    placedMonthDay: text("the purchase date", { say: (day) => `bought on ${day}` }),
    daysSincePlaced: daysAgo("the purchase date", "placed"),
    daysSinceShipped: daysAgo("the shipping date", "shipped"),
    daysSinceDelivery: daysAgo("the delivery date", "delivered"),
    remedies: list("what was already done on the order", {
      values: REMEDY_NAMES,
      say: (values) => `the order has had ${listOf(values.map((name) => `its ${spaced(name)}`)) || "nothing done"}`,
    }),
    earlierCases: list("the earlier cases", { say: (ids) => `earlier on this order: ${listOf(ids) || "no case"}` }),
    earlierRefusals: list("the earlier refusals", {
      say: (ids) => `refused before on this order: ${listOf(ids) || "no case"}`,
    }),
  },
  line: {
    name: stated("the item"),
    status: text("where the item is", { values: PARCEL_STATUSES, say: (status) => `the item is ${status}` }),
    condition: stated("the condition", CONDITIONS),
    quantity: count("the quantity", { say: (n) => countOf(Number(n), "unit") }),
    unitPrice: amount("the price"),
    compareAtPrice: amount("the compare-at price"),
    finalSale: flag("whether it was a final sale", "it was a final sale", "it was not a final sale"),
    tags: tags("the item's tags"),
    daysSinceShipped: daysAgo("the shipping date", "shipped"),
    daysSinceDelivery: daysAgo("the delivery date", "delivered"),
    deliveryAssumed: flag(
      "whether delivery was assumed",
      "delivery is counted from the shipping date",
      "delivery was not assumed",
    ),
    swap: stated("the item wanted instead", SWAP_STATES),
  },
  proposal: {
    remedy: stated("the remedy", [...REMEDY_NAMES, "none"]),
    method: stated("the refund method", ["none", "original", "store_credit", "other_method"]),
    amount: amount("the payout"),
    orderAmount: money("the total paid out on the order", { say: (value) => `payouts on the order come to ${value}` }),
    charge: amount("the charge"),
    goodsValue: amount("the value of the goods"),
  },
  decision: {
    outcome: text("the outcome", { values: OUTCOMES }),
  },
} as const satisfies Record<string, Record<string, Variable>>;

export type Group = keyof typeof VARIABLES;

export const GROUP_KNOWN_FROM: Record<Group, StepName> = {
  request: "understand",
  customer: "lookup",
  order: "lookup",
  line: "eligibility",
  proposal: "remedy",
  decision: "authority",
};

type Declared = typeof VARIABLES;

/** The values of one group. A fact that is not known is left out. */
export type GroupValues<G extends Group> = {
  [Name in keyof Declared[G]]?: Declared[G][Name] extends Variable<infer Type> ? ValuesByType[Type] : never;
};

export type Scope = { [G in Group]?: GroupValues<G> };

export interface Path {
  group: Group;
  name: string;
  variable: Variable;
}

export function findVariable(group: string, name: string): Path | undefined {
  if (!Object.hasOwn(VARIABLES, group)) return undefined;
  const variables: Record<string, Variable> = VARIABLES[group as Group];
  const variable = Object.hasOwn(variables, name) ? variables[name] : undefined;
  return variable && { group: group as Group, name, variable };
}

export function valueAt(scope: Scope, { group, name }: Path): Value | undefined {
  return (scope[group] as Record<string, Value> | undefined)?.[name];
}
