import type { Call } from "./call.ts";

export type Handler = (call: Call) => Promise<void>;

/** A command as `--help` knows it. Its code is loaded only when it runs, which keeps every other command quick. */
export interface Definition {
  /** Its words and arguments, as in `cases show <id>`. */
  usage: string;
  summary: string;
  /** Flags and what they do. One whose description ends in "(repeatable)" gives a list. */
  options?: Record<string, string>;
  examples?: string[];
  load(): Promise<Handler>;
}
