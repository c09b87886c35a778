import { conclude } from "../../decide/conclusion.ts";
import type { CaseState } from "../../decide/state.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { askerOf, type CaseRecord } from "../record.ts";

/** What a decision has read that other cases can change, apart from stock and the daily cap. */
export function touchesOfDecision(state: CaseState): string[] {
  const { order, subscriptions = [] } = state.lookup?.facts ?? {};
  return [
    ...LOCKS.asker(askerOf(state)),
    ...LOCKS.asker({ email: state.understand?.understanding.changes.email ?? undefined }),
    ...(order ? [LOCKS.order(order.id)] : []),
    ...subscriptions.map(({ id }) => LOCKS.subscription(id)),
  ];
}

/** A change to one case can write to the others of its conversation. */
export function touchesOfCase({ conversationId, state }: CaseRecord): string[] {
  return [LOCKS.conversation(conversationId), ...touchesOfDecision(state)];
}

export function variantsSentBy(state: CaseState): string[] {
  return conclude(state).offer?.items.flatMap(({ send }) => send?.variantId ?? []) ?? [];
}
