import { decodeHTML } from "entities";
import { at, InputError } from "../../base/errors.ts";
import { outline } from "../../policy/outline.ts";
import type { Section } from "../../policy/policy.ts";
import { BOLD, textOfHtml } from "./from-html.ts";
import { BULLET, withHeadings } from "./headings.ts";

export const MOST_FILE_CHARACTERS = 4_000_000;
const MOST_PROSE_CHARACTERS = 200_000;
const MOST_HEADINGS = 1000;
const LONGEST_WRAPPED_LINE = 120;

const FRONT_MATTER = /^---[ \t]*\n([\w-]+:[\s\S]{0,5000}?)\n---[ \t]*(?:\n|$)/;
const TAG =
  /<\/?(?:font|span|div|p|b|i|u|em|strong|a|img|center|small|sup|sub|ul|ol|section|hr|mark)(?:\s[^<>]{0,2000})?\/?>/gi;

/** A policy's words as Markdown, whatever they came in. */
export interface Prose {
  markdown: string;
  title?: string;
}

const normalised = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

export function isRedressPolicy(text: string): boolean {
  return /^---\s*\n(?:(?!---).*\n){0,100}?format: *\d/.test(normalised(text).slice(0, 5000));
}

function isHtml(text: string, fileName: string): boolean {
  if (/^\s*<(!doctype|html|\?xml)/i.test(text)) return true;
  const hasBlocks = /<(p|div|h[1-6]|li|body|td|br)[\s/>]/i.test(text);
  if (/\.x?html?$/i.test(fileName)) return hasBlocks;
  return hasBlocks && /^\s*</.test(text) && !/^#{1,6} /m.test(text);
}

function withoutMarkup(markdown: string): string {
  const [first = "", ...rest] = markdown.split("<!--");
  const uncommented = rest.map((part) => {
    const end = part.indexOf("-->");
    return end < 0 || /^\s*internal\s*-->/i.test(part) ? `<!--${part}` : part.slice(end + 3);
  });
  return [first, ...uncommented]
    .join("")
    .replace(/<h([1-6])(?:\s[^<>]{0,2000})?>/gi, (_tag, depth: string) => `\n${"#".repeat(Number(depth))} `)
    .replace(/<li(?:\s[^<>]{0,2000})?>/gi, "\n- ")
    .replace(/<br ?\/?>|<\/(?:h[1-6]|li|p)>/gi, "\n")
    .replace(TAG, "")
    .replace(/&(?:#\w{1,8}|[a-z]{2,8});/gi, (entity) => decodeHTML(entity))
    .replace(/^(\S.{0,100})\n(={3,}|-{3,})[ \t]*$/gm, (_all, words: string, rule: string) =>
      rule.startsWith("=") ? `# ${words}` : `## ${words}`,
    );
}

/** A shop's prose must not open a rule block, a comment or an HTML block that would swallow what follows. */
function asText(line: string): string {
  return line
    .replaceAll(BOLD, "")
    .replace(/`{3,}|~{3,}/g, (fence) => fence.replace(/./g, "\\$&"))
    .replace(/<(?!!--\s*internal\s*-->|https?:|[\w.]+@)(?=[a-z!/?])/gi, "&lt;");
}

function tidyHeading(line: string): string {
  const [, marks, words = ""] = /^(#{1,6}) +(.*)$/.exec(line) ?? [];
  return marks
    ? `\n${marks} ${words
        .replace(/\*\*|__/g, "")
        .replace(/ #+$/, "")
        .trim()}\n`
    : line;
}

/** Takes Markdown, HTML or plain text. Words are kept as they are; only markup and spacing change. */
export function readProse(text: string, fileName: string): Prose {
  const fail = (cause: string): never => {
    throw new InputError(`${fileName}: ${cause}`);
  };
  if (text.length > MOST_FILE_CHARACTERS) fail(`is longer than the limit of ${MOST_FILE_CHARACTERS} characters`);
  if (text.includes("\0") || /^(%PDF-|\{\\rtf)/.test(text))
    fail("is not Markdown, HTML or plain text; copy its words into a text file");
  const source = normalised(text);
  const [frontMatter = "", settings = ""] = FRONT_MATTER.exec(source) ?? [];
  const body = source.slice(frontMatter.length);
  const html = isHtml(body, fileName);
  const words = html ? at(fileName, () => textOfHtml(body)) : body;
  if (words.length > MOST_PROSE_CHARACTERS)
    fail(`has more prose than the limit of ${MOST_PROSE_CHARACTERS} characters`);

  const lines = (html ? words : withoutMarkup(words))
    .replace(/[\u200b\u00ad]/g, "")
    .split("\n")
    .map((line) => line.replace(/[^\S\n]/g, " "))
    .map((line) => (BULLET.test(line) ? line.replace(/^ ?[•·▪●–] +/, "- ").trimEnd() : line.trim()));
  // Pasted text has a paragraph on each line, which Markdown would run together.
  const pasted = lines.some((line) => line.length > LONGEST_WRAPPED_LINE);
  const markdown = withHeadings(lines)
    .map(asText)
    .map((line, index, all) =>
      pasted && /[.!?:)]$/.test(line) && !BULLET.test(all[index + 1] ?? "") ? `${line}\n` : line,
    )
    .map(tidyHeading)
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^(\s*---+\n)+/, "")
    .trim();
  if (!/\p{L}/u.test(markdown)) fail("holds no text");
  if ((markdown.match(/^#{1,6} /gm)?.length ?? 0) > MOST_HEADINGS)
    fail(`has more than the limit of ${MOST_HEADINGS} headings`);
  const title = /^title: *["']?(.{1,200}?)["']? *$/m.exec(settings)?.[1] ?? /^# ([^<\n]{1,200})$/m.exec(markdown)?.[1];
  return { markdown: `${markdown}\n`, title };
}

/** The sections of any policy: one of Redress's own, or a shop's in Markdown, HTML or plain text. */
export function findSections(text: string, fileName: string): Section[] {
  return outline(isRedressPolicy(text) ? normalised(text) : readProse(text, fileName).markdown).sections;
}
