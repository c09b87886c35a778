import { once } from "node:events";
import picocolors from "picocolors";

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const forced = FORCE_COLOR !== undefined && FORCE_COLOR !== "0";

export const colours = picocolors.createColors(
  !NO_COLOR && (forced || (process.stdout.isTTY === true && TERM !== "dumb")),
);

/** Text from a customer or a file, with nothing left in it that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

/** The same for every string in a value. */
export function plainThroughout<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_key, field: unknown) =>
    typeof field === "string" ? plain(field) : field,
  );
}

export interface Output {
  json: boolean;
  /** Prints a result: as a JSON line under `--json`, and otherwise as `show` puts it for a person. */
  result<T>(value: T, show: (value: T) => string): Promise<void>;
  /** Prints to stdout in either mode. */
  write(text: string): Promise<void>;
  /** A remark for a person, on stderr. */
  note(text: string): void;
  error(text: string): void;
}

export function createOutput(json: boolean): Output {
  async function write(text: string): Promise<void> {
    if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
  }
  return {
    json,
    write,
    result: (value, show) => write(json ? JSON.stringify(value) : show(plainThroughout(value))),
    note: (text) => void process.stderr.write(`${colours.dim(plain(text))}\n`),
    error: (text) => void process.stderr.write(`${colours.red("error:")} ${plain(text)}\n`),
  };
}
