import { createElement, Fragment, type ReactNode } from "react";
import { WebLink } from "../ui/parts.tsx";

/** Punctuation at its end belongs to the sentence. */
const ADDRESS = /(\bhttps?:\/\/[^\s<>"]*[^\s<>".,;:!?)'])/i;

function withLinks(text: string): ReactNode {
  const parts = text.split(ADDRESS).map((part, index) =>
    index % 2 === 1 ? (
      <WebLink key={part} to={part}>
        {part}
      </WebLink>
    ) : (
      part
    ),
  );
  return createElement(Fragment, null, ...parts);
}

function block(text: string): ReactNode {
  const lines = text.split("\n");
  if (!lines.every((line) => line.startsWith("- "))) return <p>{withLinks(text)}</p>;
  return createElement("ul", null, ...lines.map((line) => createElement("li", null, withLinks(line.slice(2)))));
}

/** A letter of the shop's: plain text, with its paragraphs, lists and web addresses. */
export function Letter({ text }: { text: string }): ReactNode {
  return createElement(Fragment, null, ...text.split(/\n{2,}/).map(block));
}
