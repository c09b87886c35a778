import type { z } from "zod";
import { dryRun } from "../cases/dry-run.ts";
import { type Engine, now } from "../cases/engine.ts";
import { currentPolicy } from "../cases/policies.ts";
import { shopTools } from "../cases/shop-tools.ts";
import { findVariant, lineName, optionsOf } from "../decide/catalogue.ts";
import { conclude } from "../decide/conclusion.ts";
import type { Asker } from "../decide/facts.ts";
import { formatAmount } from "../money/amount.ts";
import type { Outcome } from "../policy/variables.ts";
import { orderLabel } from "../shop/pricing.ts";
import { standingOf } from "../shop/standing.ts";
import { callerFor, type guidedSchema } from "./chat.ts";

const MOST_ORDERS = 25;

export interface OwnOrder {
  id: string;
  label: string;
  status: string;
  placedAt: string | null;
  total: string;
  currency: string;
  lines: {
    id: string;
    name: string;
    unitPrice: string;
    quantity: number;
    unitsLeft: number;
    swaps: { id: string; label: string; inStock: boolean }[];
  }[];
}

/** A customer's latest orders, with what each line could be exchanged for. */
export async function ownOrders(engine: Engine, signedIn: Asker): Promise<{ name: string | null; orders: OwnOrder[] }> {
  const tools = shopTools(engine.store.db, {
    at: now(engine),
    settings: (await currentPolicy(engine)).policy.settings,
  });
  const customer = await tools.lookupCustomer(signedIn);
  const orders: OwnOrder[] = [];
  for (const order of await tools.getOrderHistory(
    customer ? { customerId: customer.id, email: customer.email } : signedIn,
    MOST_ORDERS,
  )) {
    const { id, status, currency, placedAt = null } = order;
    const standing = standingOf(order, await tools.getBooks(id));
    const products = await tools.getProducts(standing.lines.flatMap(({ line }) => line.variantId ?? []));
    const lines = standing.lines.map(({ line, unitsLeft }) => {
      const others =
        findVariant(products, line.variantId)?.product.variants.filter((variant) => variant.id !== line.variantId) ??
        [];
      const swaps = others.map((variant) => ({
        id: variant.id,
        label: optionsOf(variant) || variant.id,
        inStock: variant.stock !== 0,
      }));
      return {
        id: line.id,
        name: lineName(line, products),
        unitPrice: formatAmount(line.unitPrice, currency),
        quantity: line.quantity,
        unitsLeft,
        swaps,
      };
    });
    orders.push({
      id,
      label: orderLabel(order),
      status,
      placedAt,
      total: formatAmount(standing.total, currency),
      currency,
      lines,
    });
  }
  return { name: customer?.name ?? null, orders };
}

export interface Quote {
  outcome: Outcome;
  /** Why it is refused, or what is still needed, in the customer's terms. */
  explanation: string | null;
  refund: { amount: string; currency: string; method: string; working: string[] } | null;
  charge: { amount: string; currency: string } | null;
  declined: { name: string; explanation: string }[];
}

/**
 * What a request would come to, before it is sent. The fraud rules are left out and no gate is shown, so that
 * trying requests tells a customer nothing about either.
 */
export async function quote(
  engine: Engine,
  request: z.output<typeof guidedSchema> & { attachments?: unknown },
  customer: Asker,
): Promise<Quote> {
  const { policy } = await currentPolicy(engine);
  const { decision, state } = await dryRun(
    engine,
    { ...request, ...customer },
    { caller: callerFor(customer), policy: { ...policy, rules: { ...policy.rules, fraud: [] } } },
  );
  const { outcome, refund, charge } = decision;
  const rejected =
    outcome === "reject" ? [] : (state.eligibility?.items.filter((item) => item.outcome === "reject") ?? []);
  return {
    outcome,
    explanation: conclude(state).finding?.tell ?? null,
    refund: refund && {
      amount: refund.amount,
      currency: refund.currency,
      method: refund.method,
      working: refund.working,
    },
    charge: charge && { amount: charge.amount, currency: charge.currency },
    declined: rejected.map(({ name, tell = "" }) => ({ name, explanation: tell })),
  };
}
