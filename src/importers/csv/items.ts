import type { Minor } from "../../money/amount.ts";
import { type ExportedLine, GIFT_CARD_TAG, looksLikeGiftCard, priceOfUnits } from "../exports/exported-order.ts";
import { readProgress } from "../exports/status-words.ts";
import { type DecimalMark, readQuantity } from "../spelling/numbers.ts";
import { keyOf } from "../spelling/text.ts";
import { type Cells, readYesOrNo } from "./cells.ts";
import type { AmountReaders } from "./order-cells.ts";

const CREDIT_TYPE = /^(credit(note|memo)?|refund|return|cancell?ation|chargeback)$/;

export interface Credit {
  row: Cells;
  units: number;
  /** Absent when the row has no price. */
  amount?: Minor;
}

/** An order's rows by what they stand for. */
export interface Items {
  lines: ExportedLine[];
  /** By line id, where a row says whether its goods were sent. */
  sent: Map<string, boolean>;
  /** Rows of a negative quantity, or of a type such as "credit note". */
  credits: Credit[];
  /** The sum of the rows that have a negative price. */
  discount: Minor;
  /** The rows that are not credits. */
  sales: Cells[];
}

export function readItems(rows: Cells[], amounts: AmountReaders, mark: DecimalMark | undefined): Items {
  const items: Items = { lines: [], sent: new Map(), credits: [], discount: 0, sales: [] };
  let unpriced: Cells | undefined;
  rows.forEach((row, index) => {
    const stated = row.read("quantity", (text) => readQuantity(text, mark));
    const quantity = stated ?? 1;
    const unitPrice = row.read("unitPrice", amounts.signed);
    const price = unitPrice === undefined ? row.read("lineTotal", amounts.signed) : unitPrice * quantity;
    const total = row.read("total", amounts.signed);
    if (quantity < 0 || (total ?? 0) < 0 || CREDIT_TYPE.test(keyOf(row.text("type") ?? ""))) {
      const amount = price ?? total;
      items.credits.push({ row, units: Math.abs(stated ?? 0), amount: amount && Math.abs(amount) });
      return;
    }
    items.sales.push(row);
    if (quantity === 0) return;
    if (price === undefined) unpriced ??= (stated ?? row.text("itemName") ?? row.text("sku")) ? row : undefined;
    else if (price < 0) items.discount -= price;
    else {
      if (stated === undefined && row.has("quantity")) row.refuse("quantity", "is empty");
      const line = readLine(row, `L${index + 1}`, quantity, price, amounts);
      const progress = row.read("lineStatus", readProgress);
      if (progress) items.sent.set(line.id, progress === "shipped" || progress === "delivered");
      items.lines.push(line);
    }
  });
  if (unpriced && items.lines.length > 0) {
    unpriced.refuse(
      unpriced.has("unitPrice") ? "unitPrice" : "lineTotal",
      "is empty, but the order's other lines have prices",
    );
  }
  return items;
}

function readLine(row: Cells, id: string, quantity: number, price: Minor, amounts: AmountReaders): ExportedLine {
  const { unitPrice, discount: rounding } = priceOfUnits(price, quantity);
  const lineTotal = row.read("lineTotal", amounts.signed) ?? price;
  // Beside a unit price, a lower total for the line is what was charged. Alone, it has its discount taken off already.
  const stated = row.text("unitPrice") === undefined ? 0 : row.read("lineDiscount", amounts.size);
  const discount = Math.max(stated ?? 0, price - lineTotal);
  if (discount > price) row.refuse(stated ? "lineDiscount" : "lineTotal", "takes off more than the line's price");
  const name = row.text("itemName");
  const taxable = row.read("taxable", readYesOrNo);
  return {
    id,
    variantId: row.text("sku"),
    name,
    quantity,
    unitPrice,
    discount: discount + rounding,
    tax: row.read("lineTax", amounts.notNegative),
    taxable,
    compareAtPrice: row.read("compareAtPrice", amounts.notNegative) || undefined,
    tags: looksLikeGiftCard(name, taxable) ? [GIFT_CARD_TAG] : undefined,
  };
}
