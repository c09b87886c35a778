import type { ReactNode } from "react";
import { describe } from "../../books/sentences.ts";
import { Section } from "../../ui/page.tsx";
import { Time } from "../../ui/time.tsx";
import { useNames } from "../team-names.ts";
import { useReview } from "./review.ts";

export function Timeline(): ReactNode {
  const { context } = useReview();
  const nameOf = useNames();
  if (!context) return null;
  return (
    <Section title="Timeline">
      <ol className="timeline">
        {context.timeline.map((entry) => {
          const { sentence, remark } = describe(entry, nameOf);
          return (
            <li key={entry.seq}>
              <div className="grow">
                {sentence}
                {remark && <p className="muted written">“{remark}”</p>}
              </div>
              <span className="muted small">
                <Time at={entry.at} />
              </span>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
