import { InputError } from "../../base/errors.ts";
import { readFigure } from "../amounts.ts";
import { readDate } from "./dates.ts";
import type { SlotName } from "./slots.ts";
import type { Token } from "./tokens.ts";

export interface FeedbackOptions {
  /** The date in the shop's zone, as `2026-05-20`. */
  today: string;
  /** The case's currency. It settles what `$` means, and the digits of a bare figure. */
  currency: string;
}

export interface Feedback extends FeedbackOptions {
  text: string;
  tokens: Token[];
}

/** One phrase as it was written, and the values in its slots. A value that cannot be used throws a question. */
export class Said {
  readonly #feedback: Feedback;
  readonly #tokens: readonly Token[];
  readonly #slots: ReadonlyMap<string, readonly Token[]>;

  constructor(feedback: Feedback, tokens: readonly Token[], slots: ReadonlyMap<string, readonly Token[]>) {
    this.#feedback = feedback;
    this.#tokens = tokens;
    this.#slots = slots;
  }

  tokens(slot?: SlotName): readonly Token[] {
    return slot ? (this.#slots.get(slot) ?? []) : this.#tokens;
  }

  has(slot: SlotName): boolean {
    return this.#slots.has(slot);
  }

  uses(...words: string[]): boolean {
    return this.#tokens.some(({ word }) => words.includes(word));
  }

  textOf(tokens: readonly Token[]): string {
    return this.#feedback.text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
  }

  written(slot?: SlotName): string {
    return this.textOf(this.tokens(slot));
  }

  /** To be spread into a correction: the item named, if one is. */
  item(): { item?: string } {
    return this.has("item") ? { item: this.written("item").replace(/^line /i, "") } : {};
  }

  count(): number {
    const figure = this.tokens("count")[0]?.figure ?? "1";
    if (!/^\d+$/.test(figure)) throw new InputError(`How many units is "${figure}"? Give a whole number.`);
    return Number(figure);
  }

  percent(): number {
    const figure = this.tokens("percent")[0]?.figure ?? "50";
    const percent = Number(figure.replace(",", "."));
    if (percent <= 100 && /^\d+(?:[.,]\d\d?)?$/.test(figure)) return percent;
    throw new InputError(`Which percentage is meant by "${this.written("percent")}"? Give one from 0 to 100.`);
  }

  money(): { amount: string; currency?: string } {
    const [token] = this.tokens("money");
    const written = this.written("money");
    const { amount, ambiguous } = token?.money ?? readFigure(token?.figure ?? "", this.#feedback.currency);
    if (ambiguous) throw new InputError(`Which amount is meant by "${written}"? Give one figure, such as 45.00.`);
    if (token?.money?.currency === null) throw new InputError(`Which currency is "${written}" in? Give its code.`);
    if (token?.money) return { amount, currency: token.money.currency };
    if (this.#feedback.tokens.some(({ word }) => word === "%") && !/[.,]/.test(written)) throw this.unitless();
    return { amount };
  }

  unitless(): InputError {
    const figure = this.written("money");
    return new InputError(`Is that ${figure}% or ${figure} ${this.#feedback.currency}? Say it again with the unit.`);
  }

  date(): string {
    return readDate(this.tokens("date"), this.written("date"), this.#feedback.today);
  }
}
