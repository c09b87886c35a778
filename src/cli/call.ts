import { userInfo } from "node:os";
import { at, InputError, messageOf, StoreError } from "../base/errors.ts";
import { isRefusal, type Refusal } from "../base/refusal.ts";
import type { Engine, Reviewer } from "../cases/engine.ts";
import type { EngineOptions } from "../open.ts";
import type { Handler } from "./definition.ts";
import { createOutput, type Output } from "./output.ts";

/** One run of one command. */
export interface Call {
  args: string[];
  out: Output;
  /** Whoever can run the command line on the data has admin rights. */
  admin: Reviewer;
  text(option: string): string | undefined;
  list(option: string): string[];
  flag(option: string): boolean;
  wholeNumber(option: string, least?: number): number | undefined;
  /** Opens the store, once. It must exist unless `create` is set. `--now` is read in `timeZone`, or else the policy's. */
  engine(options?: EngineOptions & { timeZone?: string }): Promise<Engine>;
  /** As `engine`, having first run the work that is due: a command that changes a case starts from the present. */
  engineUpToDate(): Promise<Engine>;
  /** Gives a result, or ends the command with status 1 on a refusal. */
  unlessRefused<T>(result: T | Refusal): T;
  /** Lets the command go on, and end with at least this status. */
  fail(status: 1 | 2): void;
}

class Refused extends Error {}

function operator(): string {
  try {
    return process.env.REDRESS_USER || userInfo().username;
  } catch {
    return "admin";
  }
}

async function open(options: Record<string, unknown>, given: EngineOptions & { timeZone?: string }): Promise<Engine> {
  const [{ openEngine }, { optionsFrom }, { createLog }] = await Promise.all([
    import("../open.ts"),
    import("../environment.ts"),
    import("./log.ts"),
  ]);
  const { data, database, now, json } = options as { data?: string; database?: string; now?: string; json?: boolean };
  const { parseInstant } = await import("../base/time.ts");
  if (now !== undefined) at("--now", () => parseInstant(now, "UTC"));
  const engine = await openEngine({
    data: data ?? process.env.REDRESS_DATA,
    database: database ?? process.env.DATABASE_URL,
    create: false,
    log: createLog(json ? "info" : "warn"),
    ...(await optionsFrom(process.env)),
    ...given,
  });
  if (now === undefined) return engine;
  const { currentPolicy } = await import("../cases/policies.ts");
  const zone =
    given.timeZone ??
    (await currentPolicy(engine).then(
      ({ policy }) => policy.settings.timeZone,
      () => "UTC",
    ));
  const fixed = parseInstant(now, zone);
  return { ...engine, clock: () => new Date(fixed) };
}

function statusFor(error: unknown, out: Output): number {
  const expected = error instanceof InputError || error instanceof Refused || error instanceof StoreError;
  out.error(
    expected || !process.env.REDRESS_DEBUG ? messageOf(error) : String(error instanceof Error ? error.stack : error),
  );
  if (!expected && !process.env.REDRESS_DEBUG) out.note("Set REDRESS_DEBUG=1 to see where this came from.");
  return error instanceof InputError ? 2 : 1;
}

export async function runCall(handler: Handler, args: string[], options: Record<string, unknown>): Promise<number> {
  let status = 0;
  let opened: Promise<Engine> | undefined;
  const call: Call = {
    args,
    out: createOutput(options.json === true),
    admin: { name: operator(), role: "admin" },
    text: (option) => (typeof options[option] === "string" ? options[option] : undefined),
    list: (option) => (Array.isArray(options[option]) ? options[option] : []),
    flag: (option) => options[option] === true,
    wholeNumber(option, least = 1) {
      const text = call.text(option);
      if (text === undefined) return undefined;
      if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
      throw new InputError(`--${option} must be a whole number of at least ${least}, not "${text}"`);
    },
    engine: (given = {}) => {
      opened ??= open(options, given);
      return opened;
    },
    async engineUpToDate() {
      const engine = await call.engine();
      await (await import("../cases/due-work.ts")).runDueWork(engine);
      return engine;
    },
    unlessRefused(result) {
      if (isRefusal(result)) throw new Refused(result.message);
      return result;
    },
    fail(to) {
      status = Math.max(status, to);
    },
  };
  try {
    await handler(call);
    return status;
  } catch (error) {
    return statusFor(error, call.out);
  } finally {
    await opened?.then(
      ({ store }) => store.close(),
      () => {},
    );
  }
}
