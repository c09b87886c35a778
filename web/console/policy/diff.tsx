import { diffWordsWithSpace, structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";

const LONGEST_WAIT_MS = 1000;
const LONGEST_PAIRED_LINE = 1000;
const MARKS: Record<string, string> = { "+": "added", "-": "removed" };

/** The line that took this one's place, or whose place it took, when as many came as went. */
function partnerOf(lines: readonly string[], at: number): string | undefined {
  let start = at;
  while (MARKS[lines[start - 1]?.[0] ?? ""]) start -= 1;
  let end = at;
  while (MARKS[lines[end]?.[0] ?? ""]) end += 1;
  const half = (end - start) / 2;
  if (lines[start + half - 1]?.[0] !== "-" || lines[start + half]?.[0] !== "+") return undefined;
  return lines[at < start + half ? at + half : at - half];
}

function wordsOf(line: string, partner: string | undefined): ReactNode {
  if (!partner || line.length + partner.length > LONGEST_PAIRED_LINE) return line.slice(1);
  const parts = diffWordsWithSpace(partner.slice(1), line.slice(1)).filter(({ removed }) => !removed);
  const shared = parts.reduce((sum, { added, value }) => sum + (added ? 0 : value.length), 0);
  if (shared < line.length / 2) return line.slice(1);
  return parts.map(({ added, value }, index) => (added ? <b key={index}>{value}</b> : value));
}

/** The lines that differ between two texts, each stretch under its heading. */
export function Diff({ before, after, context = 2 }: { before: string; after: string; context?: number }): ReactNode {
  const hunks = useMemo(() => {
    const written = after.split("\n");
    return structuredPatch("", "", before, after, "", "", { context, timeout: LONGEST_WAIT_MS })?.hunks.map(
      ({ newStart, lines }) => (
        <div key={newStart}>
          <p className="diff-place">
            {written
              .slice(0, newStart + context)
              .findLast((line) => /^#{1,6} /.test(line))
              ?.replace(/^#+ |<!--.*/g, "") ?? "Settings"}
          </p>
          {lines.map((line, index) => {
            const mark = MARKS[line.charAt(0)];
            return (
              !line.startsWith("\\") && (
                <p key={index} className={`diff-line ${mark ?? ""}`}>
                  <span className="diff-mark">{mark && (mark === "added" ? "+" : "−")}</span>
                  <span>{wordsOf(line, mark && partnerOf(lines, index))}</span>
                </p>
              )
            );
          })}
        </div>
      ),
    );
  }, [before, after, context]);
  if (!hunks) return <p className="muted">The two texts differ too much to be set side by side.</p>;
  return hunks.length > 0 ? <div className="diff">{hunks}</div> : <p className="muted">Nothing differs.</p>;
}
