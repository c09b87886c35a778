import { unique } from "../../base/lists.ts";
import type { Answer, Provider, Task } from "../../ledger/provider.ts";
import type { ShopRecord } from "../../shop/records.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { productsWithVariants } from "../../store/records.ts";
import { isFinal, ShopifyError } from "./api/errors.ts";
import { readProduct } from "./api/read.ts";
import type { ShopifyProduct } from "./api/shapes.ts";
import type { Connection } from "./connection.ts";
import { numberOf, SHOPIFY, shopifyIdOf } from "./ids.ts";
import { changedRecordsOf, recordsOf } from "./records/changed-records.ts";
import type { ShopifySettings } from "./settings.ts";
import { closeInvoice, openInvoice, readInvoice } from "./tasks/difference.ts";
import { handlerOf } from "./tasks/handlers.ts";
import { sentRequestOf } from "./tasks/sent-requests.ts";
import { lookForOrder, type TaskContext } from "./tasks/task-context.ts";
import { assertSignedIfTest } from "./tasks/test-orders.ts";

function isStripes({ type, order, money }: Task): boolean {
  if (type === "cancel_subscription" || type === "change_subscription") return true;
  const payments = type === "charge" ? (order?.payments ?? []) : type === "refund" ? [money?.payment] : [];
  return !shopifyIdOf(order) && payments.some((payment) => /^(pi|ch|py)_/.test(payment?.providerRef ?? ""));
}

async function perform(context: TaskContext): Promise<Answer> {
  const handler = handlerOf(context.task);
  try {
    await assertSignedIfTest(context);
    return await handler.perform(context);
  } catch (error) {
    if (!(error instanceof ShopifyError)) throw error;
    const mayHaveRun = Boolean(await sentRequestOf(context));
    if (error.answer.status === "unknown" && !mayHaveRun) return { status: "later", reason: error.message };
    // Shopify may have refused because an earlier try, whose reply was lost, has only now taken effect.
    const found = isFinal(error) && mayHaveRun ? await handler.find(context) : undefined;
    return found ?? error.answer;
  }
}

/**
 * If the lookup is impossible, the task counts as not done, unless it may have been sent. `perform` then reports the
 * reason.
 */
async function find(context: TaskContext): Promise<Answer | undefined> {
  try {
    return await handlerOf(context.task).find(context);
  } catch (error) {
    if (isFinal(error) && !(await sentRequestOf(context))) return undefined;
    // A throttled lookup puts nothing in doubt that was not already.
    if (error instanceof ShopifyError && error.answer.status === "later") return error.answer;
    throw error;
  }
}

async function productsToSend({ connection, api, task }: TaskContext): Promise<ShopifyProduct[]> {
  const variantIds = unique(task.items?.flatMap(({ send }) => send?.variantId ?? []) ?? []);
  const products: ShopifyProduct[] = [];
  for (const { id, variants } of await productsWithVariants(connection.engine.store.db, variantIds)) {
    const product = variants.some(shopifyIdOf) && (await readProduct(api, `gid://shopify/Product/${id}`));
    if (product) products.push(product);
  }
  return products;
}

async function refresh(context: TaskContext): Promise<ShopRecord[]> {
  const { connection, api } = context;
  try {
    const order = await lookForOrder(context);
    if (!order) return [];
    const changed = await changedRecordsOf(connection, api, {
      orders: [order],
      products: await productsToSend(context),
    });
    const { order: own, customer } = context.task;
    const touches = [
      ...(own ? [LOCKS.order(own.id)] : []),
      ...LOCKS.asker({ customerId: customer?.id }),
      ...changed.products.map((product) => LOCKS.product(numberOf(product))),
    ];
    return await connection.engine.store.write(
      (tx) =>
        recordsOf(connection, tx, changed, (problem) => {
          throw new Error(problem);
        }),
      touches,
    );
  } catch (error) {
    // `perform` reads the order too, and will fail the task with this reason, where waiting would not help.
    if (isFinal(error) && (await lookForOrder(context).then(() => false, isFinal))) return [];
    throw error;
  }
}

export function createProvider({ hasStripe }: ShopifySettings, connected: () => Connection): Provider {
  const contextOf = (task: Task): TaskContext => ({ connection: connected(), api: connected().open(), task });
  return {
    name: SHOPIFY,
    // An unhandled task would succeed in Redress's own books, and the shop would assume that it was done in Shopify.
    handles: (task) => !(hasStripe && isStripes(task)),
    perform: async (task) => perform(contextOf(task)),
    find: async (task) => find(contextOf(task)),
    refresh: async (task) => refresh(contextOf(task)),
    checkouts: {
      open: async (task, request) => openInvoice(contextOf(task), request),
      read: async (task, id) => readInvoice(contextOf(task), id),
      close: async (task, id) => closeInvoice(contextOf(task), id),
    },
  };
}
