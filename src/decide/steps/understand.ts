import { listOf, spaced } from "../../base/words.ts";
import { matchRules } from "../../policy/match.ts";
import { ACTING_INTENTS, type Intent } from "../../shop/vocabulary.ts";
import { ask, escalate, settle } from "../findings.ts";
import { scopeOf } from "../scope.ts";
import type { CaseState, Finding, Outputs, StepContext, Understanding } from "../state.ts";
import { understandingOf } from "../understanding.ts";

const WISHES: Partial<Record<Intent, string>> = {
  refund: "ask for a refund",
  return: "return something",
  exchange: "exchange something",
  cancel_order: "cancel an order",
  change_order: "change an order",
  cancel_subscription: "cancel your subscription",
  update_account: "update your details",
  order_status: "know where your order is",
  refund_status: "know where your refund is",
};

const CONTACT_NAMES = { email: "email address", phone: "phone number", address: "address (with street and town)" };

const WHAT_WE_CAN_DO =
  "This is an automated reply. We can help with refunds, returns, exchanges, cancellations, order status and changes " +
  "to your details. For anything else, reply and ask for a person.";

function questionAbout(wish: string, { guess, reason, describesDamage, hasPhoto }: Understanding): string {
  const faulty = (reason === "defective" || reason === "wrong_item") && (guess === "return" || guess === "refund");
  if (!faulty)
    return `We want to be sure that we have understood. Would you like to ${wish}? If not, tell us what you need, or ask for a person.`;
  const photo = describesDamage && !hasPhoto ? " A photo of the damage would help." : "";
  return `We are sorry to hear that. Would you like a refund? If you would rather have a replacement, tell us so.${photo}`;
}

function unclearIntent(understanding: Understanding): Finding {
  const { guess } = understanding;
  const wish = guess && WISHES[guess];
  if (wish) {
    const reason = `The message may ask for ${spaced(guess)}, but the reading is unsure.`;
    return ask(reason, questionAbout(wish, understanding), "intent");
  }
  if (guess === "report_fraud" || guess === "human")
    return escalate(`The message is unclear, and may be meant as ${spaced(guess)}.`);
  return {
    outcome: "reply",
    reason: "The message asks for no action.",
    tell: `Thank you for your message. It asks for no change, so we have made none.\n\n${WHAT_WE_CAN_DO}`,
  };
}

function whatIsMissing(understanding: Understanding): Finding | undefined {
  const { intent, ambiguous, invalid, changes, amount } = understanding;
  if (understanding.foreign) return escalate("The message is not in English, so it was not read.");
  if (intent === "other") return unclearIntent(understanding);
  if (!WISHES[intent]) return undefined;
  if (ambiguous.includes("customer"))
    return ask("The message names more than one customer.", "Which account is this about?", "customer");
  if (ambiguous.includes("order"))
    return ask("The message names more than one order.", "Which order is this about?", "order");
  if (intent === "refund" && (ambiguous.includes("amount") || (amount !== null && !/[1-9]/.test(amount)))) {
    return ask("The amount asked for is unclear, or zero.", "How much would you like refunded?", "amount");
  }
  const wrong =
    intent === "update_account" ? invalid : invalid.filter((field) => intent === "change_order" && field === "address");
  if (wrong.length > 0) {
    const names = listOf(wrong.map((field) => CONTACT_NAMES[field]));
    return ask(
      `The new ${listOf(wrong)} is missing or not valid.`,
      `We could not find a valid new ${names} in your message. Could you send it again?`,
      wrong[0],
    );
  }
  if (intent === "update_account" && !changes.email && !changes.phone && !changes.address) {
    return ask(
      "No new detail is given.",
      "Would you like to change your email address, phone number or address, and to what?",
    );
  }
  return undefined;
}

/** What is asked, about which order, items and amount? */
export function understand(state: CaseState, { policy }: StepContext): Outputs["understand"] {
  const understanding = understandingOf(state);
  const { intent, orderId, amount, confidence, identity } = understanding;
  const details = [
    orderId && `order ${orderId}`,
    amount && ACTING_INTENTS.includes(intent) && `amount ${amount}`,
    `identity ${identity}`,
  ].filter(Boolean);
  const notes = [
    ...state.turns.flatMap((turn) => turn.note ?? []),
    `Read as ${spaced(intent)} (confidence ${confidence.toFixed(2)}): ${details.join(", ")}.`,
  ];
  const scope = scopeOf({ ...state, understand: { understanding, notes, citations: [] } }, policy.settings);
  return { understanding, ...settle(matchRules(policy.rules.understand, scope), whatIsMissing(understanding), notes) };
}
