import { oneLine } from "../../base/words.ts";
import { type Layout, layoutOf, type Part } from "../rule-forms/layout.ts";
import type { RuleForm } from "../rule-forms/schema.ts";
import { BULLET } from "./headings.ts";

/** A sentence or list item, with what a reader would have in mind on reaching it. */
export interface Sentence {
  /** Word for word, on one line. */
  text: string;
  /** The same without Markdown's marks, and with contractions spelt out. */
  plain: string;
  /** The headings above it, nearest last, without the title of the whole policy. */
  headings: string[];
  section: string;
  /** The words that introduce its list. */
  leadIn?: string;
  isItem: boolean;
  /** The sentence after it in its section, which may take back what it says. */
  next?: string;
}

/** A rule, and the sentence that states it. */
export interface Reading<Form extends RuleForm = RuleForm> {
  form: Form;
  sentence: Sentence;
}

const SENTENCE_END =
  /(?<=[.!?][*_)"”]{0,2})(?<!\b(?:e\.g|i\.e|etc|Rs|No|NO|Inc|Ltd|vs|approx|[A-Z])\.) (?=[*_("“]{0,2}[\p{Lu}\d])/u;
const SHORTEST_WRAPPED_LINE = 55;
const MOST_ITEM_WORDS = 8;

function plainOf(text: string): string {
  return text
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/[*\\]|__/g, "")
    .replace(/[’‘]/g, "'")
    .replace(/[‐‑]/g, "-")
    .replace(/\b(can't|can not)\b/gi, "cannot")
    .replace(/\bwon't\b/gi, "will not")
    .replace(/n't\b/gi, " not")
    .replace(/'ll\b/gi, " will")
    .replace(/'re\b/gi, " are")
    .replace(/'ve\b/gi, " have");
}

interface Paragraph {
  text: string;
  bulleted: boolean;
}

function paragraphsOf(lines: readonly string[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1]?.trim() ?? "";
    const last = paragraphs.at(-1);
    const bulleted = BULLET.test(line);
    const runsOn = /^\s*[\p{Ll}(]/u.test(line) || above.length >= SHORTEST_WRAPPED_LINE;
    if (!line.trim()) continue;
    if (last && above && !above.endsWith(":") && !bulleted && runsOn) last.text += ` ${line}`;
    else paragraphs.push({ text: line.replace(BULLET, "").replace(/^> ?/, ""), bulleted });
  }
  return paragraphs;
}

function headingsOver({ parts }: Layout, part: Part): string[] {
  const chain = [part];
  for (const above of parts.slice(1, parts.indexOf(part)).toReversed())
    if (above.depth < (chain[0]?.depth ?? 0)) chain.unshift(above);
  return chain.filter((each) => each.depth > 0 && !(each === parts[1] && each.depth === 1)).map(({ title }) => title);
}

export function sentencesIn(layout: Layout, part: Part): Sentence[] {
  const headings = headingsOver(layout, part).map(plainOf);
  const section = part.title || "Introduction";
  const sentences: Sentence[] = [];
  let leadIn: string | undefined;
  let first = false;
  for (const { text: paragraph, bulleted } of paragraphsOf(layout.prose.slice(part.start, part.end))) {
    const texts = oneLine(paragraph).split(SENTENCE_END);
    const short = paragraph.split(" ").length <= MOST_ITEM_WORDS && !/[.!?:]$/.test(paragraph);
    const isItem = bulleted || (leadIn !== undefined && short);
    if (!isItem && !first) leadIn = undefined;
    for (const [index, text] of texts.entries())
      sentences.push({ text, plain: plainOf(text), headings, section, leadIn, isItem: isItem && index === 0 });
    const closing = sentences.at(-1)?.plain ?? "";
    first = /:( \([^()]*\))?$/.test(closing);
    if (first) leadIn = bulleted && leadIn ? `${leadIn} ${closing}` : closing;
  }
  return sentences.map((sentence, index) => ({ ...sentence, next: sentences[index + 1]?.plain }));
}

export function sentencesOf(source: string): Sentence[] {
  const layout = layoutOf(source);
  return layout.parts.flatMap((part) => sentencesIn(layout, part));
}
