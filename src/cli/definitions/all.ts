import type { Definition } from "../definition.ts";
import { CASE_COMMANDS } from "./cases.ts";
import { POLICY_COMMANDS } from "./policy.ts";
import { RECORD_COMMANDS } from "./records.ts";
import { RUNNING_COMMANDS } from "./running.ts";

/** First words that stand for several commands. */
export const GROUPS: Record<string, string> = {
  cases: "list, show and follow up cases",
  orders: "look at orders and what has been refunded on them",
  audit: "export and verify the audit trail",
  policy: "check, try and publish policies",
  payouts: "pause or resume automatic payouts",
};

export const DEFINITIONS: Definition[] = [
  ...CASE_COMMANDS,
  ...RECORD_COMMANDS,
  ...POLICY_COMMANDS,
  ...RUNNING_COMMANDS,
];
