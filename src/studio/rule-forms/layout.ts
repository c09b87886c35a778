import MarkdownIt from "markdown-it";
import { parse } from "yaml";
import { oneLine } from "../../base/words.ts";

/** A heading and what follows it, up to the next. Lines count from 0, and `end` is past the last. */
export interface Part {
  title: string;
  depth: number;
  start: number;
  end: number;
}

export interface RuleBlock {
  fields: Record<string, unknown>;
  start: number;
  end: number;
}

export interface Layout {
  lines: string[];
  parts: Part[];
  rules: RuleBlock[];
  /** The lines with front matter, headings and fenced blocks blanked. */
  prose: string[];
}

const markdown = new MarkdownIt({ html: true }).disable("inline");

/** Where things stand in the text of a policy that loads, for editing it in place. */
export function layoutOf(source: string): Layout {
  const lines = source.split("\n");
  const body =
    lines[0]?.trim() === "---" ? lines.findIndex((line, index) => index > 0 && line.trim() === "---") + 1 : 0;
  const prose = [...lines].fill("", 0, body);
  const parts: Part[] = [{ title: "", depth: 0, start: body, end: lines.length }];
  const rules: RuleBlock[] = [];
  const tokens = markdown.parse(prose.join("\n"), {});
  for (const [index, { type, tag, map, info, content }] of tokens.entries()) {
    if (!map || (type !== "heading_open" && type !== "fence")) continue;
    const [start, end] = map;
    prose.fill("", start, end);
    if (type === "heading_open") {
      const previous = parts.at(-1);
      if (previous) previous.end = start;
      parts.push({ title: tokens[index + 1]?.content ?? "", depth: Number(tag.slice(1)), start, end: lines.length });
    } else if (/^rule(\s|$)/i.test(info.trim())) rules.push({ fields: parse(content), start, end });
  }
  return { lines, parts, rules, prose };
}

export const partAt = ({ parts }: Layout, line: number): Part | undefined =>
  parts.findLast(({ start }) => start <= line);

export const proseOf = ({ prose }: Layout, { start, end }: Part): string => oneLine(prose.slice(start, end).join(" "));
