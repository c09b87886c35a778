import { NoDeprecatedCustomRule, parse, specifiedRules, validate } from "graphql";
import { describe, expect, test } from "vitest";
import * as mutations from "../../src/connectors/shopify/api/mutations.ts";
import * as queries from "../../src/connectors/shopify/api/queries.ts";
import { constantOf, TOPICS } from "../../src/connectors/shopify/webhooks/topics.ts";
import { adminSchema, hasSchema } from "./support/schema.ts";

const DOCUMENTS = Object.entries({ ...queries, ...mutations }).filter(([, value]) => typeof value === "string");

describe.skipIf(!hasSchema)("against Shopify's published schema", () => {
  test.each(DOCUMENTS)("%s is valid, and uses nothing deprecated", (_name, document) => {
    const errors = validate(adminSchema(), parse(document), [...specifiedRules, NoDeprecatedCustomRule]);
    expect(errors.map(({ message }) => message)).toEqual([]);
  });

  test("a field that does not exist is caught", () => {
    expect(validate(adminSchema(), parse(queries.ONE_ORDER.replace("deliveredAt", "arrivedAt")))).toHaveLength(1);
  });

  test("every webhook topic exists", () => {
    const known = adminSchema()
      .getType("WebhookSubscriptionTopic")
      .getValues()
      .map(({ name }) => name);
    expect(TOPICS.map(constantOf).filter((topic) => !known.includes(topic))).toEqual([]);
  });
});
