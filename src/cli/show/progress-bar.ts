import { plain } from "../output.ts";

const WIDTH = 30;
const CLEAR_LINE = "\r\x1b[2K";

export interface ProgressBar {
  show(label: string, done: number, total: number): void;
  clear(): void;
}

/** A bar on stderr. It draws nothing unless a person is watching. */
export function createProgressBar(): ProgressBar {
  let last = "";
  const draw = (text: string): void => {
    if (process.stderr.isTTY && text !== last) process.stderr.write(CLEAR_LINE + text);
    last = text;
  };
  return {
    show(label, done, total) {
      const share = total > 0 ? Math.min(1, done / total) : 1;
      draw(`${"█".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(share * 100)}% ${plain(label)}`);
    },
    clear: () => draw(""),
  };
}
