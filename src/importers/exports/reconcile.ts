import { InputError } from "../../base/errors.ts";
import { sumOf } from "../../base/lists.ts";
import { type Minor, showAmount } from "../../money/amount.ts";
import { prorate } from "../../money/prorate.ts";
import type { Line } from "../../shop/records.ts";
import { compact } from "../json-record.ts";
import { priceAfterDiscount } from "../order-sums.ts";
import type { Warn } from "../warnings.ts";
import type { StatedSums } from "./exported-order.ts";

export interface Sums {
  lines?: Line[];
  discount?: Minor;
  shipping?: Minor;
  taxIncluded?: boolean;
  total: Minor;
}

/** One way to understand the stated figures. `discount` is what remains after the lines' own. */
interface Reading {
  discount: Minor;
  shipping: Minor;
  taxIncluded: boolean;
}

/** Finds the reading of an export's figures that gives its total, and counts each figure once. */
export function reconcile(stated: StatedSums, warn: Warn): Sums {
  const { currency, lines, total } = stated;
  if (lines.length === 0) {
    if (total === undefined) throw new InputError("has neither a total nor prices for its lines");
    return { total, shipping: stated.shipping ? Math.min(stated.shipping, total) : undefined };
  }
  const goods = sumOf(lines, priceAfterDiscount);
  const tax = stated.tax ?? sumOf(lines, (line) => line.tax ?? 0) + (stated.shippingTax ?? 0);
  const totalOf = ({ discount, shipping, taxIncluded }: Reading): Minor =>
    goods - discount + shipping + (taxIncluded ? 0 : tax) + (stated.otherCharges ?? 0);
  const readings = readingsOf(stated, goods);
  const reading = readings.find((candidate) => totalOf(candidate) === total) ?? readings[0];
  if (total !== undefined && totalOf(reading) !== total) {
    warn(
      "totals that do not add up",
      `the lines, discount, tax and shipping come to ${showAmount(totalOf(reading), currency)}, but the total is ` +
        `${showAmount(total, currency)}; refunds are capped at what was paid`,
    );
  }
  const taxes = lineTaxes(stated, tax);
  const shippingTax = reading.taxIncluded ? 0 : Math.max(0, tax - sumOf(taxes, (share) => share));
  return {
    lines: lines.map(({ taxable: _, ...line }, index) =>
      compact({ ...line, discount: line.discount ?? 0, tax: taxes[index] }),
    ),
    discount: reading.discount,
    shipping: reading.shipping + shippingTax,
    taxIncluded: reading.taxIncluded,
    total: total ?? totalOf(reading),
  };
}

/** The likeliest reading comes first. */
function readingsOf(stated: StatedSums, goods: Minor): [Reading, ...Reading[]] {
  const { discount = 0, shipping = 0, subtotal } = stated;
  const beyondLines = Math.max(0, discount - sumOf(stated.lines, (line) => line.discount ?? 0));
  const split = (offGoods: Minor, offShipping: Minor): Reading => ({
    discount: Math.min(offGoods, goods),
    shipping: Math.max(0, shipping - offShipping),
    taxIncluded: stated.taxIncluded ?? false,
  });
  // A subtotal is after the discounts on goods, so what it leaves unexplained was taken off the shipping.
  const offGoods = Math.max(0, Math.min(beyondLines, goods - (subtotal ?? 0)), beyondLines - shipping);
  const readings: [Reading, ...Reading[]] = [
    split(offGoods, beyondLines - offGoods),
    split(offGoods, 0),
    split(beyondLines, 0),
    split(discount, 0),
  ];
  if (stated.taxIncluded !== undefined) return readings;
  return [...readings, ...readings.map((reading) => ({ ...reading, taxIncluded: true }))];
}

function lineTaxes({ lines, shipping, shippingTax = 0 }: StatedSums, tax: Minor): Minor[] {
  if (tax <= shippingTax || lines.some((line) => line.tax)) return lines.map((line) => line.tax ?? 0);
  const weights = lines.map((line) => (line.taxable === false ? 0 : Math.max(0, priceAfterDiscount(line))));
  if (weights.some((weight) => weight > 0)) return prorate(tax - shippingTax, weights);
  if (shipping) return lines.map(() => 0);
  return prorate(
    tax - shippingTax,
    lines.map((line) => Math.max(0, priceAfterDiscount(line))),
  );
}
