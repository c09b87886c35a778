import { listOf } from "../../base/words.ts";
import { matchPlans, namesPlan } from "../../language/plans.ts";
import type { Subscription } from "../../shop/records.ts";
import { ask, reject } from "../findings.ts";
import type { Understanding } from "../state.ts";
import { TURN_BREAK } from "../understanding.ts";
import type { Remedy } from "./remedy.ts";

const ENDED = /^(cancell?ed|expired|ended)$/i;

export const isRunning = ({ status }: Subscription): boolean => !ENDED.test(status ?? "");

function meant(
  subscriptions: readonly Subscription[],
  { subscriptionId, text, references }: Understanding,
): Subscription[] | null {
  if (subscriptionId) return subscriptions.filter(({ id }) => id === subscriptionId);
  const byId = subscriptions.filter(({ id }) => references.includes(id));
  if (byId.length > 0) return byId;
  const answer = text.includes(TURN_BREAK) ? text.slice(text.lastIndexOf(TURN_BREAK)) : "";
  const answered = subscriptions.filter((each) => namesPlan(answer, each));
  return answered.length > 0 ? answered : matchPlans(text, subscriptions);
}

const namesOf = (subscriptions: readonly Subscription[]): string =>
  listOf(
    subscriptions.map(({ id, plan }) => plan ?? id),
    "or",
  );

export const subscriptionCancellation: Remedy = {
  aboutItems: false,

  propose({ facts, understanding, settings }) {
    const named = meant(facts.subscriptions, understanding);
    const running = (named ?? facts.subscriptions).filter(isRunning);
    const [only] = running;
    if (!only)
      return reject(
        "The customer has no such subscription running.",
        "We could not find that subscription running on your account.",
      );
    if (running.length > 1)
      return ask("The customer has several subscriptions.", `Which one would you like to cancel: ${namesOf(running)}?`);
    if (!named) {
      return ask(
        "The message names a subscription that the customer does not have.",
        `We could not find a subscription of that name on your account. Would you like to cancel ${namesOf(running)}?`,
        "intent",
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
