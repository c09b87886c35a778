import type { Definition } from "../definition.ts";

export const POLICY_COMMANDS: Definition[] = [
  {
    usage: "policy import <file>",
    summary: "turn a published policy (Markdown, HTML or text) into one with rules; needs no store",
    options: {
      "--currency <code>": "the currency of its amounts",
      "--time-zone <zone>": "the zone in which days are counted",
      "--answer <id=value>": "settle one of the questions in the report (repeatable)",
    },
    examples: [
      "policy import returns.html > policy.md",
      "policy import returns.html --currency GBP --time-zone Europe/London --answer automaticUnder=50 > policy.md",
    ],
    load: async () => (await import("../commands/policy-import.ts")).importFile,
  },
  {
    usage: "policy check <file>",
    summary: "find what is wrong with a policy, and run its examples; needs no store",
    load: async () => (await import("../commands/policy-check.ts")).check,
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
    load: async () => (await import("../commands/policy-check.ts")).publish,
  },
  {
    usage: "policy history",
    summary: "list the published versions, newest first",
    load: async () => (await import("../commands/policy.ts")).history,
  },
  {
    usage: "policy rollback <version>",
    summary: "publish an earlier version again, as a new one",
    options: { "--note <text>": "why" },
    examples: ['policy rollback 3 --note "the shorter window went out too early"'],
    load: async () => (await import("../commands/policy-check.ts")).rollBack,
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
