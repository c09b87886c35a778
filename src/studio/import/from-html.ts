import { convert, type FormatCallback, type SelectorDefinition } from "html-to-text";
import { InputError } from "../../base/errors.ts";

/** Marks bold text, which is a heading when it fills its line. No policy has a use for this private character. */
export const BOLD = "\uE000";

const NOT_PROSE = "head script style noscript template nav footer aside select button svg iframe img dialog hr".split(
  " ",
);
const NOT_PROSE_BY_ATTRIBUTE = [
  "[hidden]",
  "[role=navigation]",
  "[role=banner]",
  "[role=contentinfo]",
  "[role=dialog]",
];
const MOST_DEPTH = 300;
const CUT_SHORT = "\uE001";

const around =
  (open: string, close: string, lineBreaks: number): FormatCallback =>
  (element, walk, builder) => {
    if (lineBreaks) builder.openBlock({ leadingLineBreaks: lineBreaks });
    builder.addInline(open);
    walk(element.children, builder);
    builder.addInline(close);
    if (lineBreaks) builder.closeBlock({ trailingLineBreaks: lineBreaks });
  };

const heading: FormatCallback = (element, walk, builder) => {
  const marks = "#".repeat(Number(element.name?.slice(1)) || 3);
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (text) => (text.trim() ? `${marks} ${text.replaceAll(BOLD, "").replace(/\s+/g, " ").trim()}` : ""),
  });
};

const tableRow: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  walk(element.children, builder);
  builder.closeBlock({
    trailingLineBreaks: 1,
    blockTransform: (text) => `- ${text.replace(/\s+/g, " ").replace(/ ?\| ?$/, "")}`,
  });
};

const each = (selectors: string[], format: string): SelectorDefinition[] =>
  selectors.map((selector) => ({ selector, format }));

/** The text of a page's main content, with Markdown's marks on its headings and lists. */
export function textOfHtml(html: string): string {
  const main = ["main", "article"].find((name) => new RegExp(`<${name}[\\s>]`, "i").test(html));
  const text = convert(html, {
    wordwrap: false,
    whitespaceCharacters: " \t\r\n\f\u200b\u00a0",
    baseElements: { selectors: [main ?? "body"], returnDomByDefault: true },
    limits: { maxDepth: MOST_DEPTH, ellipsis: CUT_SHORT, maxInputLength: html.length + 1 },
    formatters: {
      heading,
      tableRow,
      bold: around(BOLD, BOLD, 0),
      cell: around("", " | ", 0),
      block: around("", "", 2),
    },
    selectors: [
      ...each([...NOT_PROSE, ...NOT_PROSE_BY_ATTRIBUTE, "title", ...(main ? [] : ["header"])], "skip"),
      ...each(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"], "heading"),
      ...each(["b", "strong"], "bold"),
      ...each(["td", "th"], "cell"),
      ...each(["div", "dd", "table", "blockquote", "section"], "block"),
      { selector: "tr", format: "tableRow" },
      { selector: "a", options: { ignoreHref: true } },
      { selector: "ul", options: { itemPrefix: "- " } },
    ],
  });
  if (text.includes(CUT_SHORT)) throw new InputError(`its tags are nested deeper than the limit of ${MOST_DEPTH}`);
  return text;
}
