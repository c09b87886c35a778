import { createHash } from "node:crypto";
import { type Random, seededRandom } from "../../../base/random.ts";
import { findSpans } from "../facts/find-spans.ts";
import { readLines, readLists } from "../intents/assets.ts";
import { featuresOf } from "../intents/features.ts";
import { loadLexicon } from "../intents/lexicon.ts";
import { LABELS, type Label } from "../intents/model.ts";
import { literalSpeller } from "../intents/spelling.ts";
import { tokenise } from "../intents/tokens.ts";

export interface Example {
  /** The label's position in `LABELS`. */
  label: number;
  /** The number of the pattern that it came from. Cross-validation keeps a pattern's examples together. */
  pattern: number;
  text: string;
  features: string[];
}

export interface TrainingSet {
  examples: Example[];
  vocabulary: string[];
  fingerprint: string;
}

const DRAWS_FROM_A_PATTERN = 60;
const DRAWS_FROM_A_SENTENCE = 12;
const SHARE_OF_WORDS_UNKNOWN = 0.12;
const SHARE_WITH_AN_ASIDE = 0.2;
/** In a pattern, any word that the model has never seen. */
const UNHEARD_OF = "xyzzy";
const STANDS_ALONE: readonly Label[] = ["yes", "no", "thanks", "greeting", "withdraw"];

/** Draws sentences from the patterns in `assets/intents/examples`, the same ones every time. */
export function loadTrainingSet(): TrainingSet {
  const lexicon = loadLexicon();
  const spell = literalSpeller(lexicon);
  const slots = readLists("slots.txt", ";");
  const vocabulary = new Set<string>();
  const examples: Example[] = [];
  const patterns = LABELS.flatMap((name, label) =>
    readLines(`examples/${name}.txt`).map((line) => ({ name, label, line })),
  );
  for (const [pattern, { name, label, line }] of patterns.entries()) {
    const random = seededRandom(line);
    for (let left = /[{<]/.test(line) ? DRAWS_FROM_A_PATTERN : DRAWS_FROM_A_SENTENCE; left > 0; left -= 1) {
      const text = expand(STANDS_ALONE.includes(name) ? line : withAside(line, random), slots, random);
      const tokens = tokenise(text, findSpans(text), lexicon, spell);
      for (const { word, symbol } of tokens) if (word === symbol && word !== UNHEARD_OF) vocabulary.add(word);
      // Real messages are full of words that no example has, so some of the examples' own are hidden.
      const features = featuresOf(
        tokens,
        (word) => word !== UNHEARD_OF && (STANDS_ALONE.includes(name) || random() >= SHARE_OF_WORDS_UNKNOWN),
      );
      examples.push({ label, pattern, text, features });
    }
  }
  const hash = createHash("sha256");
  for (const { label, features } of examples) hash.update(`${label}|${features.join("|")}\n`);
  return { examples, vocabulary: [...vocabulary].sort(), fingerprint: hash.digest("hex") };
}

/** Adds a greeting or an afterthought that changes nothing, so that the model learns to look past such things. */
function withAside(line: string, random: Random): string {
  const before = random() < SHARE_WITH_AN_ASIDE ? "<opening> " : "";
  const after = random() < SHARE_WITH_AN_ASIDE ? " <closing>" : "";
  const asked = line.endsWith("?") && random() < 0.5;
  return `${before}${line.replace(/\?$/, "")}${after}${asked ? "?" : ""}`;
}

/** Fills each `<slot>` from its list, and picks one of each `{this|that}`. */
export function expand(pattern: string, slots: ReadonlyMap<string, string[]>, random: Random): string {
  const next = pattern
    .replace(/\{([^{}]*)\}/g, (_, choices: string) => pick(choices.split("|"), random))
    .replace(/<([a-z-]+)>/g, (_, name: string) => {
      const fillings = slots.get(name);
      if (!fillings) throw new Error(`slots.txt has no <${name}>, which "${pattern}" uses`);
      return pick(fillings, random);
    });
  return next === pattern ? pattern.replace(/ +/g, " ").trim() : expand(next, slots, random);
}

function pick(choices: readonly string[], random: Random): string {
  return choices[Math.floor(random() * choices.length)] ?? "";
}
