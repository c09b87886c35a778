import { unique } from "../../base/lists.ts";
import type { Answer, Provider, Task } from "../../ledger/provider.ts";
import type { ShopRecord } from "../../shop/records.ts";
import { productsWithVariants } from "../../store/records.ts";
import { readProduct } from "./api/read.ts";
import type { ShopifyProduct } from "./api/shapes.ts";
import { isFinal, Trouble } from "./api/trouble.ts";
import { SHOPIFY, shopifyIdOf } from "./ids.ts";
import type { Link } from "./link.ts";
import { newsOf, recordsOf } from "./records/news.ts";
import type { ShopifySettings } from "./settings.ts";
import { type Errand, lookForOrder } from "./tasks/errand.ts";
import { handlerOf } from "./tasks/handlers.ts";
import { sendingOf } from "./tasks/sending.ts";

function isStripes({ type, order, money }: Task): boolean {
  if (type === "cancel_subscription") return true;
  return type === "refund" && !shopifyIdOf(order) && /^(pi|ch|py)_/.test(money?.payment?.providerRef ?? "");
}

async function perform(errand: Errand): Promise<Answer> {
  const handler = handlerOf(errand.task);
  try {
    return await handler.perform(errand);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    const mayHaveRun = Boolean(await sendingOf(errand));
    if (error.answer.status === "unknown" && !mayHaveRun) return { status: "later", reason: error.message };
    // Shopify may have refused because an earlier try, whose reply was lost, has only now taken effect.
    const found = isFinal(error) && mayHaveRun ? await handler.find(errand) : undefined;
    return found ?? error.answer;
  }
}

/** What cannot be looked for was not done, unless it may have been sent. `perform` then gives the reason. */
async function find(errand: Errand): Promise<Answer | undefined> {
  try {
    return await handlerOf(errand.task).find(errand);
  } catch (error) {
    if (isFinal(error) && !(await sendingOf(errand))) return undefined;
    throw error;
  }
}

async function productsToSend({ link, api, task }: Errand): Promise<ShopifyProduct[]> {
  const variantIds = unique(task.items?.flatMap(({ send }) => send?.variantId ?? []) ?? []);
  const products: ShopifyProduct[] = [];
  for (const { id, variants } of await productsWithVariants(link.engine.store.db, variantIds)) {
    const product = variants.some(shopifyIdOf) && (await readProduct(api, `gid://shopify/Product/${id}`));
    if (product) products.push(product);
  }
  return products;
}

async function refresh(errand: Errand): Promise<ShopRecord[]> {
  const { link, api } = errand;
  try {
    const order = await lookForOrder(errand);
    if (!order) return [];
    const news = await newsOf(link, api, { orders: [order], products: await productsToSend(errand) });
    return await link.engine.store.write((tx) =>
      recordsOf(link, tx, news, (problem) => {
        throw new Error(problem);
      }),
    );
  } catch (error) {
    // `perform` reads the order too, and will fail the task with this reason, where waiting would not help.
    if (isFinal(error) && (await lookForOrder(errand).then(() => false, isFinal))) return [];
    throw error;
  }
}

export function createProvider({ hasStripe }: ShopifySettings, linked: () => Link): Provider {
  const errandOf = (task: Task): Errand => ({ link: linked(), api: linked().open(), task });
  return {
    name: SHOPIFY,
    // A task that nobody handles succeeds in Redress's own books, where a shop on Shopify would take it as done.
    handles: (task) => !(hasStripe && isStripes(task)),
    perform: async (task) => perform(errandOf(task)),
    find: async (task) => find(errandOf(task)),
    refresh: async (task) => refresh(errandOf(task)),
  };
}
