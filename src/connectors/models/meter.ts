import type { Advice } from "../../decide/advice.ts";
import { failureOf } from "./failure.ts";
import type { Endpoint } from "./settings.ts";

/** What the requests of one task share. */
export interface Call {
  deadline: AbortSignal;
  count(inputTokens: unknown, outputTokens?: unknown): void;
}

/** Runs one task against a model. It never throws: a failure comes back as a reason, with what it cost. */
export type Meter = <Answer>(task: (call: Call) => Promise<Answer | undefined>) => Promise<Advice<Answer>>;

const tokens = (count: unknown): number => (Number.isSafeInteger(count) ? Math.max(0, Number(count)) : 0);

/** After a timeout or a 429 the server is left alone for a while, or each step of each case would wait on it in turn. */
export function meterFor(endpoint: Endpoint, prepare: () => Promise<unknown>): Meter {
  let pause = { until: 0, reason: "" };
  return async (task) => {
    if (Date.now() < pause.until) return { failure: `paused after an earlier failure: ${pause.reason}` };
    const usage = { model: endpoint.model, inputTokens: 0, outputTokens: 0, latencyMs: 0 };
    let started = performance.now();
    const spent = (): typeof usage => ({ ...usage, latencyMs: Math.round(performance.now() - started) });
    try {
      // Loading the client is not the model's time.
      await prepare();
      started = performance.now();
      const answer = await task({
        deadline: AbortSignal.timeout(endpoint.timeoutMs),
        count(inputTokens, outputTokens) {
          usage.inputTokens += tokens(inputTokens);
          usage.outputTokens += tokens(outputTokens);
        },
      });
      return { answer, usage: spent() };
    } catch (error) {
      const { reason, pauseMs } = failureOf(error, endpoint);
      if (pauseMs) pause = { until: Date.now() + pauseMs, reason };
      return { failure: reason, usage: spent() };
    }
  };
}
