import type { Endpoint } from "./settings.ts";

/** Why a model's answer cannot be used, in words fit for a trace. */
export class ModelFailure extends Error {}

export interface Failure {
  reason: string;
  /** How long to leave the server alone. */
  pauseMs?: number;
}

interface ClientError {
  name?: string;
  message?: string;
  status?: number;
  code?: unknown;
  headers?: Headers;
  cause?: unknown;
}

const PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 300_000;

export const NOT_AS_ASKED = "its answer was not the JSON asked for";

function chainOf(error: unknown): ClientError[] {
  const chain: ClientError[] = [];
  for (let link = error; typeof link === "object" && link && chain.length < 5; link = (link as ClientError).cause)
    chain.push(link);
  return chain;
}

function byStatus({ status = 0, code, headers }: ClientError, { model, variables }: Endpoint): Failure {
  if (status === 404 || code === "model_not_found" || code === "model_decommissioned")
    return { reason: `the server has no model "${model}"; check ${variables.model} and the address` };
  if (status === 401 || status === 403)
    return { reason: `the key was refused, HTTP ${status}; check ${variables.key}` };
  if (status === 429) {
    const askedMs = Number(headers?.get?.("retry-after")) * 1000;
    return {
      reason: code === "insufficient_quota" ? "the account is out of credit, HTTP 429" : "rate limited, HTTP 429",
      pauseMs: askedMs > 0 ? Math.min(askedMs, LONGEST_PAUSE_MS) : PAUSE_MS,
    };
  }
  if (code === "tool_use_failed") return { reason: NOT_AS_ASKED };
  if (status < 400) return { reason: `the server redirects, HTTP ${status}; give its final address` };
  return { reason: `the server ${status < 500 ? "refused the request" : "failed"}, HTTP ${status}` };
}

/** A server's own words are never repeated, because they can quote the key or the customer's message. */
export function failureOf(error: unknown, endpoint: Endpoint): Failure {
  const chain = chainOf(error);
  const own = chain.find((link) => link instanceof ModelFailure);
  if (own) return { reason: own.message };
  const answered = chain.find(({ status }) => typeof status === "number");
  if (answered) return byStatus(answered, endpoint);
  const says = (pattern: RegExp): boolean => chain.some(({ name, message }) => pattern.test(`${name} ${message}`));
  if (says(/^SyntaxError/)) return { reason: NOT_AS_ASKED };
  if (says(/timeout|timed out|abort/i))
    return { reason: `no answer within ${endpoint.timeoutMs} ms`, pauseMs: PAUSE_MS };
  if (says(/connection error|fetch failed/i)) return { reason: "the server could not be reached" };
  return { reason: NOT_AS_ASKED };
}
