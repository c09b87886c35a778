// Approves a case, and is killed the moment that the verdict's transaction has committed.
import { reviewCase } from "../../src/cases/review/review.ts";
import { openEngine } from "../../src/wiring/open-engine.ts";

const [database, id = "", now = ""] = process.argv.slice(2);
// With no provider, inline dispatch would record the payment in the verdict's own transaction.
const engine = await openEngine({ database, dispatch: "worker", clock: () => new Date(now) });
const { write } = engine.store;
engine.store.write = (work) => write(work).finally(() => process.kill(process.pid, "SIGKILL"));
await reviewCase(engine, id, { verdict: "approve" }, { name: "reviewer", role: "reviewer" });
