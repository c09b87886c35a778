import type { Condition, Reason } from "../../../src/shop/vocabulary.ts";
import type { ChatInput } from "../../../src/storefront/chat.ts";

export type Kind = "return" | "exchange";

/** No variant has an empty id. */
export const SAME_AGAIN = "";

export interface Picked {
  quantity: number;
  condition?: Condition;
  exchangeFor?: string;
}

export interface Form {
  kind: Kind;
  orderId?: string;
  /** By line id. */
  picked: ReadonlyMap<string, Picked>;
  reason?: Reason;
  note: string;
}

export const CONDITIONS: { value: Condition; label: string; hint: string }[] = [
  { value: "unused", label: "Unused", hint: "As it was sold" },
  { value: "opened", label: "Opened", hint: "Unpacked, not used" },
  { value: "used", label: "Used", hint: "Worn or used" },
  { value: "damaged", label: "Damaged", hint: "Broken or marked" },
];

export const REASONS: { value: Reason; label: string }[] = [
  { value: "wrong_size", label: "Wrong size" },
  { value: "changed_mind", label: "Changed my mind" },
  { value: "defective", label: "Faulty" },
  { value: "wrong_item", label: "Not what I ordered" },
  { value: "ordered_by_mistake", label: "Ordered by mistake" },
  { value: "other", label: "Something else" },
];

export function requestOf({ kind, orderId, picked, reason }: Form): NonNullable<ChatInput["request"]> {
  const items = [...picked].map(([lineId, { quantity, condition, exchangeFor }]) => ({
    lineId,
    quantity,
    condition,
    exchangeFor: (kind === "exchange" && exchangeFor) || undefined,
  }));
  return { intent: kind, orderId, items, reason };
}
