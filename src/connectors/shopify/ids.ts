import type { Node } from "./api/shapes.ts";

export const SHOPIFY = "shopify";

/** A record that remembers what Shopify calls it, and which of Shopify's versions it shows. */
export type Linked<T> = T & { shopifyId?: string; shopifyUpdatedAt?: string };

export function shopifyIdOf<T extends object>(record: T | undefined): string | undefined {
  return (record as Linked<T> | undefined)?.shopifyId;
}

/** The digits that end a global id. They stay text, since they can exceed 2^53. */
export function numberOf({ id }: Node): string {
  return id.replace(/\?.*/, "").replace(/^.*\//, "");
}

/** The note left on whatever Redress makes in Shopify, by which it is found again and told from the staff's. */
export function markOf(taskId: string): string {
  return `Redress ${taskId}`;
}

export function markedTask(note: string | null | undefined): string | undefined {
  return /\bRedress (\S+)/.exec(note ?? "")?.[1];
}
