import { mutate, SUBSCRIBE } from "../api/mutations.ts";
import { SUBSCRIPTIONS } from "../api/queries.ts";
import { readInstallation } from "../api/read.ts";
import { isFinal } from "../api/trouble.ts";
import type { Link } from "../link.ts";
import { constantOf, TOPICS, type Topic } from "./topics.ts";

/** The topics that the app's scopes allow, and that Shopify does not send to `uri`. */
export async function missingTopics(link: Link, uri: string, scopes: Set<string>): Promise<Topic[]> {
  const { nodes } = (await link.open().call(SUBSCRIPTIONS, { uri })).webhookSubscriptions;
  return TOPICS.filter((topic) => scopes.has(topic.scope) && !nodes.some((node) => node.topic === constantOf(topic)));
}

/** Shopify drops a subscription whose deliveries keep failing, so this is done again from time to time. */
export async function subscribe(link: Link): Promise<void> {
  const uri = link.settings.webhookUrl;
  if (!uri) return;
  const { scopes } = await readInstallation(link.open());
  for (const topic of await missingTopics(link, uri, scopes)) {
    await mutate(link.open(), SUBSCRIBE, { topic: constantOf(topic), uri }).catch((error: unknown) => {
      if (!isFinal(error)) throw error;
      link.engine.log.warn({ topic: topic.name, cause: error.message }, "Shopify would not subscribe to a webhook");
    });
  }
}
