import type { Turn } from "../../decide/state.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { NOTHING_ASKED } from "../../language/reading.ts";
import { currentPolicy } from "../../shop-data/policies.ts";
import { type Caller, type RequestInput, readIncoming } from "./incoming.ts";
import { decideNewCases } from "./new-cases.ts";
import { storeIntake, touchesOfIntake } from "./store-intake.ts";
import { caseOfRequest } from "./submit.ts";

/** Opens a case that is handed over unread, once for the request's id. Nothing is done, and nothing is sent. */
export async function openForPerson(
  engine: Engine,
  input: RequestInput & { id: string },
  caller: Caller,
  reason: string,
): Promise<{ caseId: string; isNew: boolean }> {
  const published = await currentPolicy(engine);
  const incoming = readIncoming(engine, input, caller, published.policy.settings.timeZone);
  const { request } = incoming;
  const key = request.id ?? input.id;
  // An ask that may be a machine's is not acknowledged.
  const turn: Turn = {
    request,
    ask: { ...NOTHING_ASKED, text: request.text ?? "", needsPerson: reason, maybeMachine: true, unread: true },
  };
  const conversationId = engine.newId("CONV", 16);
  const opening = { incoming, published, conversationId, channel: caller.channel, advice: [] };
  const [opened] = await decideNewCases(engine, [turn], opening);
  if (!opened) throw new Error("One turn always gives a case");
  const plan = { joins: [], opens: [opened] };
  return makeChange(
    engine,
    caller.name,
    async (change) => {
      const earlier = await caseOfRequest(change.tx, key);
      if (earlier) return { caseId: earlier, isNew: false };
      await storeIntake(engine, change, incoming, plan);
      return { caseId: opened.record.id, isNew: true };
    },
    touchesOfIntake(incoming, plan),
  );
}
