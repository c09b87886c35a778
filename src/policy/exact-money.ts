import type { Environment } from "@marcbachmann/cel-js";
import { type Minor, parseAmount, showAmount } from "../money/amount.ts";
import { digitsOf } from "../money/currency.ts";

/** An amount as a condition sees it. A bare number beside it is a figure in `limitCurrency`, the policy's. */
export class Money {
  constructor(
    readonly minor: Minor,
    readonly currency: string,
    readonly limitCurrency: string,
  ) {}

  toString(): string {
    return showAmount(this.minor, this.currency);
  }
}

type Operand = Money | bigint | number;

/** Figures are compared in millionths, which holds every currency's minor unit as a whole number. */
const PLACES = 6;
const ONE = 10n ** BigInt(PLACES);

function millionths(operand: Operand): bigint {
  if (operand instanceof Money) return BigInt(operand.minor) * BigInt(10 ** (PLACES - digitsOf(operand.currency)));
  if (typeof operand === "bigint") return operand * ONE;
  const [whole, fraction = ""] = String(operand).split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0").slice(0, PLACES));
}

function difference(left: Operand, right: Operand): bigint {
  const money = left instanceof Money ? left : (right as Money);
  const a = left instanceof Money ? left.currency : money.limitCurrency;
  const b = right instanceof Money ? right.currency : money.limitCurrency;
  const x = millionths(left);
  const y = millionths(right);
  // Zero is the same in every currency.
  if (a !== b && x !== 0n && y !== 0n) {
    throw new Error(`the amount is in ${money.currency} and the limit in ${a === money.currency ? b : a}`);
  }
  return x - y;
}

function add(left: Money, right: Money, sign: 1 | -1): Money {
  if (left.currency !== right.currency) throw new Error(`${left.currency} and ${right.currency} cannot be added`);
  return new Money(left.minor + sign * right.minor, left.currency, left.limitCurrency);
}

const ORDERINGS: Record<string, (difference: bigint) => boolean> = {
  "<": (d) => d < 0n,
  "<=": (d) => d <= 0n,
  ">": (d) => d > 0n,
  ">=": (d) => d >= 0n,
};

/** Teaches CEL to compare, add and multiply amounts without a float. */
export function withMoney(environment: Environment): Environment {
  environment.registerType("Money", { ctor: Money, fields: { currency: "string" } });
  for (const other of ["Money", "int", "double"]) {
    environment.registerOperator(`Money == ${other}`, (a: Operand, b: Operand) => difference(a, b) === 0n);
    for (const [operator, holds] of Object.entries(ORDERINGS)) {
      const compare = (a: Operand, b: Operand): boolean => holds(difference(a, b));
      environment.registerOperator(`Money ${operator} ${other}`, compare);
      if (other !== "Money") environment.registerOperator(`${other} ${operator} Money`, compare);
    }
  }
  return environment
    .registerOperator("Money + Money: Money", (a: Money, b: Money) => add(a, b, 1))
    .registerOperator("Money - Money: Money", (a: Money, b: Money) => add(a, b, -1))
    .registerOperator(
      "Money * int: Money",
      (a: Money, times: bigint) => new Money(Number(BigInt(a.minor) * times), a.currency, a.limitCurrency),
    )
    .registerFunction(
      "money(string, string): Money",
      (amount: string, currency: string) => new Money(parseAmount(amount, currency), currency, currency),
    );
}
