import { InputError } from "../../base/errors.ts";
import type { Connect } from "../connector.ts";

export const connect: Connect = () => {
  throw new InputError("SHOPIFY_SHOP is set, but this build cannot connect to Shopify");
};
