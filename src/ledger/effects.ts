import { REMEDIES } from "../decide/remedies/choose.ts";
import type { RemedyName } from "../decide/remedies/offer.ts";
import type { Customer, Product } from "../shop/records.ts";
import { prepared } from "../store/prepared.ts";
import { editRecord, productsWithVariants } from "../store/records.ts";
import type { ActionRow } from "../store/schema.ts";
import type { Change } from "./audit.ts";
import { addExchangedLines } from "./exchanged-lines.ts";
import { lockStock } from "./lock-stock.ts";
import type { Task } from "./provider.ts";

export function withStock(product: Product, variantId: string, stock: number): Product {
  return {
    ...product,
    variants: product.variants.map((variant) => (variant.id === variantId ? { ...variant, stock } : variant)),
  };
}

/** Adds to a variant's stock, where the shop counts it. */
export async function moveStock({ tx }: Change, variantId: string | undefined, units: number): Promise<void> {
  await lockStock(tx, [variantId]);
  const [product] = await productsWithVariants(tx, variantId ? [variantId] : []);
  const variant = product?.variants.find(({ id }) => id === variantId);
  if (!product || variant?.stock === undefined) return;
  await editRecord(tx, { kind: "product", record: withStock(product, variant.id, Math.max(0, variant.stock + units)) });
}

function withBalanceMoved({ customer, money, type }: Task): Customer | undefined {
  const method = customer?.paymentMethods?.find(({ id }) => id === money?.methodId);
  if (!customer || !money || method?.balance === undefined || (method.currency ?? money.currency) !== money.currency)
    return undefined;
  const balance = Math.max(0, method.balance + (type === "charge" ? -money.amount : money.amount));
  return {
    ...customer,
    paymentMethods: customer.paymentMethods?.map((each) => (each === method ? { ...each, balance } : each)),
  };
}

async function changeRecords({ tx, at }: Change, action: ActionRow, task: Task): Promise<void> {
  const remedy = action.remedy as RemedyName;
  const { items, changes, wholeOrder, type } = task;
  const { order, customer, subscription } =
    REMEDIES[remedy].updateRecords?.({ type, remedy, items, changes, wholeOrder }, task) ?? {};
  if (order) await editRecord(tx, { kind: "order", record: order });
  if (subscription) await editRecord(tx, { kind: "subscription", record: subscription });
  if (!customer) return;
  await editRecord(tx, { kind: "customer", record: customer });
  await tx.updateTable("customers").set({ contact_changed_at: at }).where("id", "=", customer.id).execute();
}

const dropStockHolds = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("stock_holds").where("action_id", "=", id),
);
const dropSwapClaims = prepared((db, { id }: { id: string }) =>
  db.deleteFrom("claims").where("action_id", "=", id).where("use", "=", "swap"),
);

/** Brings Redress's copy of the shop into line with an action that has succeeded. */
export async function applyEffects(change: Change, action: ActionRow, task: Task): Promise<void> {
  const { tx } = change;
  if (task.money) {
    const customer = withBalanceMoved(task);
    if (customer) await editRecord(tx, { kind: "customer", record: customer });
    return;
  }
  await lockStock(tx, task.items?.map(({ send }) => send?.variantId) ?? []);
  await changeRecords(change, action, task);
  if (task.type === "exchange") await addExchangedLines(change, action);
  for (const { send, quantity } of task.items ?? []) await moveStock(change, send?.variantId, -quantity);
  await dropStockHolds(tx, { id: action.id });
  await dropSwapClaims(tx, { id: action.id });
}
