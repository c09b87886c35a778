import { countOf } from "../base/words.ts";
import { MOST_WARNINGS_OF_A_KIND } from "./limits.ts";

/** Reports something doubtful about one order. `kind` finishes the phrase "12 more warnings about …". */
export type Warn = (kind: string, message: string) => void;

export interface Warnings {
  aboutFile(message: string): void;
  about(place: string): Warn;
  /** Says how many warnings were held back. */
  finish(): void;
}

export function createWarnings(path: string, onWarning?: (warning: string) => void): Warnings {
  const counts = new Map<string, number>();
  const aboutFile = (message: string): void => onWarning?.(`${path}: ${message}`);
  return {
    aboutFile,
    about: (place) => (kind, message) => {
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (count <= MOST_WARNINGS_OF_A_KIND) aboutFile(`${place}: ${message}`);
    },
    finish() {
      for (const [kind, count] of counts) {
        const hidden = count - MOST_WARNINGS_OF_A_KIND;
        if (hidden > 0) aboutFile(`${countOf(hidden, "more warning")} about ${kind}`);
      }
    },
  };
}
