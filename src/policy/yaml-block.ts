import { isMap, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { messageOf } from "../base/errors.ts";
import { describeIssue } from "../base/validate.ts";
import type { Problem } from "./policy.ts";

export interface YamlBlock<T> {
  value?: T;
  problems: Problem[];
  lineOf(...path: PropertyKey[]): number;
}

/** The YAML parser compares every key with every other, so a far longer block would take minutes. */
const LONGEST_BLOCK = 30_000;
const QUOTING_HINT = 'A value that starts with ! or a quote, or holds ": " or " #", goes on its own line after ">-"';

/** Reads the YAML that follows line `opening` of a policy, placing each problem on the line of its key. */
export function readYamlBlock<T>(text: string, opening: number, schema: z.ZodType<T>): YamlBlock<T> {
  if (text.length > LONGEST_BLOCK) {
    const message = `a block of YAML can have at most ${LONGEST_BLOCK} characters`;
    return { lineOf: () => opening, problems: [{ line: opening, message }] };
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => opening + lineCounter.linePos(offset).line;

  const lineOf = (...path: PropertyKey[]): number => {
    let line = opening;
    let node: unknown = document.contents;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
      if (!pair || !isScalar(pair.key)) break;
      line = lineAt(pair.key.range?.[0] ?? 0);
      node = pair.value;
    }
    return line;
  };

  // YAML reads `when: !line.finalSale && ...` as a tag and only warns, which would drop the first test.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const hint = fault.code === "DUPLICATE_KEY" ? "" : `. ${QUOTING_HINT}`;
    return { lineOf, problems: [{ line: lineAt(fault.pos[0]), message: `not valid YAML: ${fault.message}${hint}` }] };
  }
  const tagged = isMap(document.contents) && document.contents.items.find(({ value }) => isScalar(value) && value.tag);
  if (tagged) return { lineOf, problems: [{ line: lineOf(String(tagged.key)), message: QUOTING_HINT }] };

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    return { lineOf, problems: [{ line: opening, message: `not valid YAML: ${messageOf(error)}` }] };
  }
  const result = schema.safeParse(data, { reportInput: true });
  const problems = (result.error?.issues ?? []).map((issue) => ({
    line: lineOf(...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys : [])),
    message: describeIssue(issue),
  }));
  return { value: result.data, problems, lineOf };
}
