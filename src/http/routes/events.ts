import { streamSSE } from "hono/streaming";
import { auditHead } from "../../ledger/audit.ts";
import { REVIEWERS, type Route, route } from "../route.ts";

const PING_MS = 20_000;
/** A stream ends after this long and the client reconnects, which is when a revoked key or session is noticed. */
const LONGEST_STREAM_MS = 120_000;
const EVENTS_A_READ = 200;

export const EVENT_ROUTES: Route[] = [
  route({
    method: "GET",
    path: "/v1/events",
    summary: "Every change as it happens, as server-sent events. Last-Event-ID resumes",
    access: REVIEWERS,
    gives: "text/event-stream",
    async handle({ engine: { store }, service: { changes }, http }) {
      const resumed = http.req.header("Last-Event-ID") ?? "";
      let seen = /^\d{1,15}$/.test(resumed) ? Number(resumed) : (await auditHead(store.db)).seq;
      const ends = Date.now() + LONGEST_STREAM_MS;
      http.header("X-Accel-Buffering", "no");
      return streamSSE(http, async (stream) => {
        await stream.write(`retry: 1000\nid: ${seen}\n\n`);
        while (!stream.aborted && !changes.closed && Date.now() < ends) {
          if (!(await changes.grownPast(seen, AbortSignal.timeout(PING_MS)))) {
            await stream.write(": still here\n\n");
            continue;
          }
          const events = await store.db
            .selectFrom("audit")
            .select(["seq", "at", "type", "actor", "case_id as caseId"])
            .where("seq", ">", seen)
            .orderBy("seq")
            .limit(EVENTS_A_READ)
            .execute()
            .catch(() => []);
          for (const event of events) await stream.writeSSE({ id: String(event.seq), data: JSON.stringify(event) });
          seen = events.at(-1)?.seq ?? seen;
        }
      });
    },
  }),
];
