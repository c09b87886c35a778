import { InputError } from "../base/errors.ts";
import { readJsonLines } from "../base/json-lines.ts";
import { isRefusal, type Refusal } from "../base/refusal.ts";
import type { Call } from "./call.ts";

/** Prints a result for each line of a file. A bad line is reported in its place, and the lines after it still run. */
export async function forEachLine<T>(
  call: Call,
  path: string,
  work: (value: unknown) => Promise<T | Refusal>,
  show: (result: T) => string,
): Promise<void> {
  const report = async (line: number, error: string, status: 1 | 2): Promise<void> => {
    call.out.error(`${path}: line ${line}: ${error}`);
    if (call.out.json) await call.out.write(JSON.stringify({ line, error }));
    call.fail(status);
  };
  let lines = 0;
  for await (const read of readJsonLines(path)) {
    lines += 1;
    try {
      if ("problem" in read) throw new InputError(read.problem);
      const result = await work(read.value);
      if (isRefusal(result)) await report(read.line, result.message, 1);
      else await call.out.result(result, show);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await report(read.line, error.message, 2);
    }
  }
  if (lines === 0) call.out.note(`${path} is empty.`);
}
