import type { PlannedAction } from "../decide/remedies/offer.ts";
import { formatAmount } from "../money/amount.ts";
import { prepared } from "../store/prepared.ts";
import type { ActionRow } from "../store/schema.ts";
import type { Db } from "../store/store.ts";
import { audit, type Change } from "./audit.ts";
import type { PaymentLink } from "./payment-link.ts";

/** What an action needs beyond its columns. */
export type ActionData = Pick<
  PlannedAction,
  "items" | "changes" | "subscriptionId" | "wholeOrder" | "claims" | "withoutGoods"
> & {
  customerId?: string;
  /** How many times a provider has created it and then failed it, and a person has asked for it again. */
  failedBefore?: number;
  /** The last request that got no clear answer: its idempotency key round, and until when it could take effect. */
  unanswered?: { keyRound: number; until: string };
  /** The ids of the refunds made outside Redress that were already known when the action got stuck. */
  refundsWhenStuck?: string[];
  /** The provider has answered `pending`: when it first did, at which attempt it last did, and whether it is under way. */
  accepted?: { since: string; attempt: number; underWay?: boolean };
  /** For a charge that the customer pays themselves. */
  link?: PaymentLink;
};

export function dataOf(action: Pick<ActionRow, "data">): ActionData {
  return JSON.parse(action.data);
}

/** These buy and void a return's label. They have no amount, and run in a queue of their own. */
export const LABEL_ACTIONS = ["label", "void_label"] as const;

const selectOfCase = prepared((db, { caseId }: { caseId: string }) =>
  db
    .selectFrom("actions")
    .selectAll()
    .where("case_id", "=", caseId)
    .where("type", "not in", LABEL_ACTIONS)
    .orderBy("seq"),
);

/** The actions that carry out a case's decision, which leaves out those for its label. */
export function actionsOf(db: Db, caseId: string): Promise<ActionRow[]> {
  return selectOfCase(db, { caseId });
}

const selectAction = prepared((db, { id }: { id: string }) =>
  db.selectFrom("actions").selectAll().where("id", "=", id),
);

export async function getAction(db: Db, id: string): Promise<ActionRow | undefined> {
  return (await selectAction(db, { id }))[0];
}

export function isOpen({ status }: ActionRow): boolean {
  return status !== "succeeded" && status !== "cancelled";
}

const update = prepared((db, { seq, ...fields }: Partial<ActionRow> & { seq: number }) =>
  db.updateTable("actions").set(fields).where("seq", "=", seq),
);

export async function updateAction(
  { tx, at }: Change,
  action: ActionRow,
  fields: Partial<ActionRow>,
): Promise<ActionRow> {
  await update(tx, { ...fields, updated_at: at, seq: action.seq });
  return { ...action, ...fields, updated_at: at };
}

export function actionFacts({
  id,
  type,
  order_id,
  kind,
  amount,
  currency,
  provider,
  provider_ref,
}: ActionRow): Record<string, unknown> {
  const money = amount !== null && currency !== null ? { kind, amount: formatAmount(amount, currency), currency } : {};
  return {
    actionId: id,
    action: type,
    orderId: order_id,
    ...money,
    provider: provider ?? undefined,
    providerRef: provider_ref ?? undefined,
  };
}

export function auditAction(
  change: Change,
  event: string,
  action: ActionRow,
  details?: Record<string, unknown>,
): Promise<void> {
  return audit(change, {
    type: `action.${event}`,
    caseId: action.case_id,
    facts: actionFacts(action),
    details,
    subject: action.asker,
  });
}

/** Releases the units and stock that an action has reserved. */
export async function releaseHolds({ tx }: Change, action: ActionRow): Promise<void> {
  await tx.deleteFrom("claims").where("action_id", "=", action.id).execute();
  await tx.deleteFrom("stock_holds").where("action_id", "=", action.id).execute();
}

/** The `problem` of an action that gave way to another, and so is no part of what its case finally approved. */
export const SUPERSEDED = "The customer amended the request, so this was reserved afresh.";

export async function cancelAction(change: Change, action: ActionRow, problem = action.problem): Promise<void> {
  await releaseHolds(change, action);
  await auditAction(
    change,
    "cancelled",
    await updateAction(change, action, { status: "cancelled", held: 0, due_at: null, problem }),
  );
}
