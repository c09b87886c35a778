import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "../../ui/badge.tsx";
import { Section } from "../../ui/page.tsx";
import { useReview } from "./review.ts";

const withoutMarkup = (text: string): string => text.replace(/\*\*|`/g, "");

/** A section's Markdown as plain lines: wrapped lines are joined, and list items and table rows keep their own. */
function plain(markdown: string): string {
  return withoutMarkup(markdown)
    .replace(/^\|[-:| ]+\|\n/gm, "")
    .replace(/(?<!\n)\n(?!\n|\s*(?:[-*|]|\d+\.) ) */g, " ")
    .replace(/\n+/g, "\n");
}

const tidy = (piece: string): string => piece.replace(/(?<=^|\n)[-*] /g, "• ");

function Highlighted({ text, quotes }: { text: string; quotes: string[] }): ReactNode {
  const patterns = quotes
    .toSorted((a, b) => b.length - a.length)
    .map((quote) =>
      withoutMarkup(quote)
        .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
        .replace(/\s+/g, "\\s+"),
    );
  const pieces = text.split(new RegExp(`(${patterns.join("|")})`));
  return pieces.map((piece, index) =>
    index % 2 ? <mark key={index}>{piece}</mark> : index === 0 ? tidy(piece) : tidy(` ${piece}`).slice(1),
  );
}

export function PolicyQuotes(): ReactNode {
  const { shown, context } = useReview();
  const { citations } = shown.decision;
  if (citations.length === 0) return null;
  return (
    <Section title="Policy" description={`Version ${shown.policyVersion}, which this case was decided under.`}>
      {[...new Set(citations.map(({ section }) => section))].map((title) => {
        const quotes = citations.flatMap(({ section, quote }) => (section === title ? quote : []));
        const section = context?.sections.find((each) => each.title === title);
        return (
          <figure key={title} className="policy-quote">
            <figcaption className="row">
              <b className="grow">{title}</b>
              {section?.internal && <Badge icon={Lock}>Internal</Badge>}
            </figcaption>
            <blockquote className="written">
              <Highlighted text={plain(section?.text ?? quotes.join(" … "))} quotes={quotes} />
            </blockquote>
          </figure>
        );
      })}
    </Section>
  );
}
