import type { Definition } from "../definition.ts";

export const POLICY_COMMANDS: Definition[] = [
  {
    usage: "policy check <file>",
    summary: "find what is wrong with a policy; needs no store",
    load: async () => (await import("../commands/policy.ts")).check,
  },
  {
    usage: "policy search <query...>",
    summary: "find the sections that bear on a question",
    options: { "--file <file>": "search this policy, with no store", "--limit <n>": "at most this many (default: 3)" },
    examples: ['policy search "can I return sale items" --file policy.md'],
    load: async () => (await import("../commands/policy.ts")).search,
  },
  {
    usage: "policy publish <file>",
    summary: "make a policy the one that new cases are decided under",
    options: { "--note <text>": "why it changed" },
    load: async () => (await import("../commands/policy.ts")).publish,
  },
  {
    usage: "policy show",
    summary: "print the current policy",
    options: { "--version <n>": "an earlier version" },
    load: async () => (await import("../commands/policy.ts")).show,
  },
  {
    usage: "eval [file]",
    summary: "run sample requests against what they expect, each on fresh data",
    options: { "--preset <name>": "use this preset's policy and shop" },
    examples: ["eval", "eval --preset retail", "eval my-shop/requests.jsonl"],
    load: async () => (await import("../commands/eval.ts")).evaluate,
  },
];
