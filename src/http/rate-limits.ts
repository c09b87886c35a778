import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { tooMany } from "./problems.ts";
import type { HttpSettings } from "./service.ts";

/** Counts a request against a key's minute, and gives the refusal once that is used up. Each node counts its own. */
export type RateLimit = (key: string) => Promise<Response | undefined>;

export function rateLimit(requestsAMinute: number): RateLimit {
  const limiter = new RateLimiterMemory({ points: requestsAMinute, duration: 60 });
  return (key) =>
    limiter.consume(key).then(
      () => undefined,
      ({ msBeforeNext }: { msBeforeNext: number }) => tooMany(msBeforeNext),
    );
}

export function addressOf(
  http: Context<{ Bindings: Partial<HttpBindings> | undefined }>,
  { behindProxy }: HttpSettings,
): string {
  const forwarded = behindProxy ? http.req.header("X-Forwarded-For")?.split(",").at(-1)?.trim() : undefined;
  return forwarded || http.env?.incoming?.socket.remoteAddress || "local";
}
