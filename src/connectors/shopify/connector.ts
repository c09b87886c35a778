import type { Engine } from "../../cases/engine.ts";
import { ORDERS_UNSEEN, readMeta } from "../../store/meta.ts";
import type { Connect } from "../connector.ts";
import { checkShopify } from "./check.ts";
import { SHOPIFY } from "./ids.ts";
import { createLink, type Link } from "./link.ts";
import { createProvider } from "./provider.ts";
import { readSettings } from "./settings.ts";
import { choresOf } from "./sync/chores.ts";
import { noteGap } from "./sync/passes.ts";
import { receiveWebhook } from "./webhooks/receive.ts";

export const connect: Connect = (environment) => {
  const settings = readSettings(environment);
  let link: Link | undefined;

  function linkTo(engine: Engine): Link {
    if (link?.engine !== engine) link = createLink(engine, settings);
    return link;
  }

  function attached(): Link {
    if (!link) throw new Error("The Shopify connector is not attached to an engine");
    return link;
  }

  return {
    name: SHOPIFY,
    provider: createProvider(settings, attached),
    async attach(engine) {
      const linked = linkTo(engine);
      if ((await readMeta(engine.store.db, ORDERS_UNSEEN)) === undefined) await noteGap(linked);
    },
    chores: (engine) => choresOf(linkTo(engine)),
    webhook: (engine, request) => receiveWebhook(linkTo(engine), request),
    check: (engine) => checkShopify(linkTo(engine)),
  };
};
