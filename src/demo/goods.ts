import { type Minor, parseAmount } from "../money/amount.ts";
import type { Product, Variant } from "../shop/records.ts";
import type { Dice } from "./dice.ts";
import type { Script, Story } from "./script.ts";

/** Exchanges take only from stock as deep as this, so that the sample shop does not run out. */
const AMPLE_STOCK = 4;

export interface Good {
  name: string;
  price: Minor;
  variant?: Variant;
  siblings: Variant[];
}

/** What the demo's customers buy. A sold-out variant is left out, because its return would put it back in stock. */
export function goodsOf(products: readonly Product[], script: Script, currency: string): Good[] {
  const goods = products.flatMap(({ name, variants, currency: own }) =>
    variants.flatMap((variant): Good[] => {
      if (!name || !variant.price || variant.stock === 0 || own !== currency) return [];
      const siblings = variants.filter((other) => other !== variant && (other.stock ?? AMPLE_STOCK) >= AMPLE_STOCK);
      return [{ name, price: variant.price, variant, siblings }];
    }),
  );
  if (goods.length > 0) return goods;
  return script.spareGoods.map(({ name, price }) => ({ name, price: parseAmount(price, currency), siblings: [] }));
}

/** One that suits the story or, in a shop that has none, the nearest. */
export function chooseGood(goods: readonly Good[], order: Story["order"], currency: string, dice: Dice): Good {
  const { option, price } = order;
  const withOption = goods.filter(({ variant, siblings }) => option && variant?.options?.[option] && siblings.length);
  const candidates = withOption.length > 0 ? withOption : goods;
  const [least = 0, most = Number.POSITIVE_INFINITY] = price?.map((bound) => parseAmount(bound, currency)) ?? [];
  const distance = (good: Good): number => Math.max(0, least - good.price, good.price - most);
  const nearest = Math.min(...candidates.map(distance));
  return dice.oneOf(candidates.filter((good) => distance(good) === nearest));
}
