import MarkdownIt from "markdown-it";
import { createElement, Fragment, type ReactNode } from "react";
import type { Storefront } from "../../../src/http/routes/chat.ts";
import { WebLink } from "../ui/parts.tsx";

const markdown = new MarkdownIt({ html: false });
type Token = ReturnType<typeof markdown.parse>[number];

const TAGS = new Set("p ul ol li strong em s blockquote table thead tbody tr th td".split(" "));

function leaf(token: Token): ReactNode {
  if (token.type === "inline") return elementsOf(token.children ?? []);
  if (token.type === "softbreak") return " ";
  return token.type === "hardbreak" ? <br /> : token.content;
}

function branch(token: Token, children: ReactNode[]): ReactNode {
  const inner = createElement(Fragment, null, ...children);
  if (token.tag === "a") return <WebLink to={String(token.attrGet("href"))}>{inner}</WebLink>;
  return TAGS.has(token.tag) && !token.hidden ? createElement(token.tag, null, inner) : inner;
}

/** Elements are made from the parser's tokens, so no text of the policy is ever read as HTML. */
function elementsOf(tokens: readonly Token[]): ReactNode {
  const levels: ReactNode[][] = [[]];
  const opened: Token[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      opened.push(token);
      levels.push([]);
      continue;
    }
    const made = token.nesting === 0 ? leaf(token) : branch(opened.pop() ?? token, levels.pop() ?? []);
    levels.at(-1)?.push(made);
  }
  return createElement(Fragment, null, ...levels.flat());
}

export function PolicyText({ sections }: { sections: Storefront["policy"] }): ReactNode {
  return createElement(
    Fragment,
    null,
    ...sections.map(({ title, text }) => (
      <section key={title}>
        <h3>{title}</h3>
        {elementsOf(markdown.parse(text, {}))}
      </section>
    )),
  );
}
