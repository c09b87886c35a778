import { memo, type ReactNode, type Ref } from "react";
import type { ReviewProblem } from "../../../../src/studio/check/problem.ts";

function kindsOf(lines: readonly string[]): string[] {
  let closing: string | undefined;
  return lines.map((line, index) => {
    if (closing) {
      if (!line.startsWith(closing)) return "code";
      closing = undefined;
      return "fence";
    }
    closing = /^(```|~~~)/.exec(line)?.[0] ?? (index === 0 && line === "---" ? line : undefined);
    return closing ? "fence" : /^#{1,6} /.test(line) ? "heading" : "";
  });
}

const Line = memo(({ text, kind, fault }: { text: string; kind: string; fault?: string }): ReactNode => {
  const key = kind === "code" ? /^\s*\w+:/.exec(text)?.[0] : undefined;
  return (
    <div className={`source-line ${kind} ${fault ?? ""}`}>
      {key && <i>{key}</i>}
      {text.slice(key?.length)}
    </div>
  );
});

interface SourceProps {
  text: string;
  problems: readonly ReviewProblem[];
  onChange: (text: string) => void;
  ref: Ref<HTMLTextAreaElement>;
}

/** A plain text area, over a copy of its text that wraps the same way and carries the numbers, colours and marks. */
export function Source({ text, problems, onChange, ref }: SourceProps): ReactNode {
  const lines = text.split("\n");
  const kinds = kindsOf(lines);
  const errorsLast = problems.toSorted((a, b) => b.severity.localeCompare(a.severity));
  const faults = new Map(errorsLast.map(({ line, severity }) => [line, severity]));
  return (
    <div className="source">
      <div className="source-sheet">
        <div aria-hidden>
          {lines.map((line, index) => (
            <Line key={index} text={line} kind={kinds[index] ?? ""} fault={faults.get(index + 1)} />
          ))}
        </div>
        <textarea
          ref={ref}
          aria-label="Policy text"
          spellCheck={false}
          autoCapitalize="off"
          value={text}
          onChange={(event) => onChange(event.target.value)}
        />
      </div>
    </div>
  );
}

export function showLine(area: HTMLTextAreaElement | null, line: number): void {
  if (!area) return;
  const start = area.value.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start);
  area.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "center" });
}
