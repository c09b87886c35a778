import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** JSON with sorted keys and no spaces, so that equal values give equal text. The audit trail's hashes rest on it. */
export function canonicalJson(value: unknown): string {
  return stringify(value) ?? "null";
}

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}
