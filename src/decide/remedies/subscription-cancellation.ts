import { listOf } from "../../base/words.ts";
import type { Subscription } from "../../shop/records.ts";
import { ask, reject } from "../findings.ts";
import type { Understanding } from "../state.ts";
import type { Remedy } from "./remedy.ts";

const ENDED = /^(cancell?ed|expired|ended)$/i;

function meant(
  subscriptions: readonly Subscription[],
  { subscriptionId, text, references }: Understanding,
): Subscription[] {
  if (subscriptionId) return subscriptions.filter(({ id }) => id === subscriptionId);
  const named = subscriptions.filter(
    ({ id, plan }) => references.includes(id) || (plan && text.toLowerCase().includes(plan.toLowerCase())),
  );
  return named.length > 0 ? named : [...subscriptions];
}

export const subscriptionCancellation: Remedy = {
  aboutItems: false,

  propose({ facts, understanding, settings }) {
    const running = meant(facts.subscriptions, understanding).filter(({ status }) => !ENDED.test(status ?? ""));
    const [only] = running;
    if (!only)
      return reject(
        "The customer has no such subscription running.",
        "We could not find that subscription running on your account.",
      );
    if (running.length > 1) {
      return ask(
        "The customer has several subscriptions.",
        `Which one would you like to cancel: ${listOf(
          running.map(({ id, plan }) => plan ?? id),
          "or",
        )}?`,
      );
    }
    return {
      remedy: "subscription_cancellation",
      currency: settings.currency,
      items: [],
      subscription: { id: only.id, plan: only.plan },
      working: [],
    };
  },

  reserve: ({ subscription }) => [
    { type: "cancel_subscription", remedy: "subscription_cancellation", subscriptionId: subscription?.id },
  ],

  carryOut: (_action, { subscription }) =>
    subscription ? { subscription: { ...subscription, status: "cancelled" } } : {},

  describe: ({ subscription }) => ({
    summary: `Cancel subscription ${subscription?.id}`,
    template: "change_confirmed",
    fields: {
      changes: `We have cancelled your ${subscription?.plan ? `${subscription.plan} ` : ""}subscription. It will not renew.`,
    },
  }),
};
