import { InputError } from "./base/errors.ts";
import type { EngineOptions } from "./open.ts";

export type Environment = Record<string, string | undefined>;

export function isSwitchedOn(environment: Environment, name: string): boolean {
  const value = environment[name]?.trim().toLowerCase() ?? "";
  if (["1", "true", "yes", "on"].includes(value)) return true;
  if (["", "0", "false", "no", "off"].includes(value)) return false;
  throw new InputError(`${name} must be 1 or 0, not "${value}"`);
}

/** The connectors and modes that environment variables ask for. A connector's code is loaded only if it is set. */
export async function optionsFrom(
  environment: Environment,
): Promise<Pick<EngineOptions, "providers" | "advisor" | "shadow">> {
  return {
    shadow: isSwitchedOn(environment, "REDRESS_SHADOW"),
  };
}
