import { sql } from "kysely";
import { expect, test } from "vitest";
import { publishPolicy } from "../../src/cases/policies.ts";
import { replayCase } from "../../src/cases/replay.ts";
import { connect } from "../../src/connectors/models/connector.ts";
import { done, openShop } from "../support/shop.ts";
import { type Asked, startModelServer } from "./model-server.ts";
import { openConnectedShop, PROSE_POLICY, traceOf } from "./model-shop.ts";

const QUESTION = { intent: "policy_question", text: "¿Cuándo sale el paquete?" };
const MEANINGS = [/return/i, /parcel|paquete/i, /weather/i];

const embed = ({ texts }: Asked) => ({ vectors: texts.map((text) => MEANINGS.map((each) => Number(each.test(text)))) });

async function openSearchingShop() {
  const server = await startModelServer({ embed });
  const environment = { REDRESS_EMBEDDINGS_URL: server.url, REDRESS_EMBEDDINGS_MODEL: "test-vectors" };
  const shop = await openConnectedShop(environment, { policy: PROSE_POLICY });
  const sectionsEmbedded = () => server.requests.flatMap(({ texts }) => texts.filter((text) => text.includes("\n")));
  return { server, environment, shop, sectionsEmbedded };
}

test("a section that shares no word with the question is found by its meaning", async () => {
  const offline = await openShop({ policy: PROSE_POLICY, shop: {} });
  expect((await offline.submit(QUESTION)).message.text).toContain("does not say anything");

  const { shop, server } = await openSearchingShop();
  const answered = await shop.submit(QUESTION);
  expect(answered.decision.citations).toMatchObject([{ section: "Shipping" }]);
  expect(answered.modelCalls).toMatchObject([{ topic: "similarities", model: "test-vectors", inputTokens: 3 }]);
  expect(done(await replayCase(shop.engine, answered.id)).replay.same).toBe(true);
  expect(server.requests).toHaveLength(2);
  expect((await shop.submit({ ...QUESTION, text: "weather?" })).message.text).toContain("does not say anything");
});

test("each section is embedded once, across questions, restarts and policy versions", async () => {
  const { shop, environment, sectionsEmbedded } = await openSearchingShop();
  await Promise.all([shop.submit(QUESTION), shop.submit(QUESTION), shop.submit(QUESTION)]);
  expect(sectionsEmbedded()).toHaveLength(2);

  const restarted = connect(environment);
  await restarted.attach?.(shop.engine);
  shop.engine.advisor = restarted.advisor;
  await publishPolicy(shop.engine, PROSE_POLICY.replace("30 days", "60 days"), { by: "test" });
  expect((await shop.submit(QUESTION)).decision.citations).toMatchObject([{ section: "Shipping" }]);
  expect(sectionsEmbedded().slice(2)).toEqual([expect.stringContaining("60 days")]);
});

test("vectors are made again when the server's model is swapped for one of another size", async () => {
  const { shop, server } = await openSearchingShop();
  await shop.submit(QUESTION);
  server.script.embed = (asked) => ({ vectors: embed(asked).vectors.map((vector) => [0, ...vector]) });
  expect((await shop.submit(QUESTION)).decision.citations).toMatchObject([{ section: "Shipping" }]);
  expect((await sql`select digest from embeddings`.execute(shop.engine.store.db)).rows).toHaveLength(2);
});

test("search works with no store", async () => {
  const { environment, sectionsEmbedded } = await openSearchingShop();
  const { advisor } = connect(environment);
  const sections = ["Returns", "Parcels", "Gifts"].map((title) => ({ title, text: "" }));
  for (const _ of [1, 2])
    expect((await advisor?.consult("similarities", { query: "paquete", sections }))?.answer).toEqual([0, 1, 0]);
  expect(sectionsEmbedded()).toHaveLength(3);
});

test("when embedding fails, the search is by words and the trace says so", async () => {
  const { shop, server } = await openSearchingShop();
  const question = { ...QUESTION, text: "How long do I have to return clothes?" };
  for (const [reply, failure] of [
    [{ vectors: [] }, "its answer was not one vector for each text"],
    [{ status: 404 }, 'the server has no model "test-vectors"; check REDRESS_EMBEDDINGS_MODEL'],
    [{ status: 429 }, "rate limited"],
  ] as const) {
    server.script.embed = "vectors" in reply ? { vectors: [] } : reply;
    const answered = await shop.submit(question);
    expect(answered.decision.citations[0]).toMatchObject({ section: "Returns" });
    expect(traceOf(answered)).toContain(`could not search by meaning (${failure}`);
  }
});

test("an embedding server that never answers times out", async () => {
  const { server, environment } = await openSearchingShop();
  server.script.embed = "silence";
  const { advisor } = connect({ ...environment, REDRESS_MODEL_TIMEOUT_MS: "100" });
  const advice = await advisor?.consult("similarities", { query: "paquete", sections: [{ title: "A", text: "B" }] });
  expect(advice?.failure).toBe("no answer within 100 ms");
});
