import { formatAmount, parseAmount } from "../../../money/amount.ts";
import { CREDIT_ACCOUNT } from "../api/mutations.ts";
import { LATEST_CREDITS } from "../api/queries.ts";
import { customerFor, type Errand, type Handler } from "./errand.ts";
import { noTraceYet, send, sendingOf } from "./sending.ts";

/** The ids of the account's credits that look like the task's. */
async function likeCredits({ api, task: { money } }: Errand, customerId: string): Promise<string[]> {
  const { customer } = await api.call(LATEST_CREDITS, { id: customerId });
  const transactions = customer?.storeCreditAccounts.nodes.flatMap((account) => account.transactions.nodes) ?? [];
  return transactions.flatMap(({ id, event, amount: { amount, currencyCode } }) =>
    id &&
    event === "ADJUSTMENT" &&
    currencyCode === money?.currency &&
    parseAmount(amount, currencyCode) === money.amount
      ? [id]
      : [],
  );
}

/** Store credit that stands apart from any order. Shopify takes neither a key nor a note, so it is known by being new. */
export const goodwill: Handler = {
  async perform(errand) {
    const { money } = errand.task;
    if (!money) throw new Error(`Task ${errand.task.id} gives store credit, and has no amount`);
    const { id } = await customerFor(errand);
    const input = {
      creditAmount: { amount: formatAmount(money.amount, money.currency), currencyCode: money.currency },
    };
    const credit = await send(
      errand,
      CREDIT_ACCOUNT,
      { id, input },
      { customerId: id, before: await likeCredits(errand, id) },
    );
    return { status: "succeeded", providerRef: credit.id };
  },

  async find(errand) {
    const credit = (await sendingOf(errand))?.credit;
    if (!credit) return undefined;
    const providerRef = (await likeCredits(errand, credit.customerId)).find((id) => !credit.before.includes(id));
    return providerRef ? { status: "succeeded", providerRef } : noTraceYet(errand);
  },
};
