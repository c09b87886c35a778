import { unique } from "../../base/lists.ts";
import { remembering } from "../../base/remembering.ts";
import { wordFiles } from "../languages/word-files.ts";
import type { ItemChoice } from "../reading.ts";
import { COLOURS } from "./item-vocabulary.ts";
import { singular, wordsOf } from "./words.ts";

const SPELLINGS: Record<string, string[]> = {
  xxs: ["2xs", "xx small", "extra extra small"],
  xs: ["x small", "xsmall", "extra small"],
  s: ["small", "sm"],
  m: ["medium", "med"],
  l: ["large", "lg", "lrg"],
  xl: ["x large", "xlarge", "extra large"],
  xxl: ["2xl", "xx large", "xxlarge", "extra extra large", "double xl"],
  xxxl: ["3xl", "xxx large", "triple xl"],
};

export const LETTER_SIZES = Object.keys(SPELLINGS);

const SAME_AS = new Map([
  ...Object.entries(SPELLINGS).flatMap(([size, spellings]) => spellings.map((spelling) => [spelling, size] as const)),
  ["gray", "grey"],
]);

/** Each unit's short form, and the other ways to write it. */
const UNITS = Object.entries({
  mm: "millimet(?:er|re)s?",
  cm: "centimet(?:er|re)s?",
  m: "met(?:er|re)s?|months?|mos?|mths?",
  in: "inch(?:es)?",
  ft: "foot|feet",
  g: "grams?|gr",
  kg: "kgs|kilos?|kilograms?",
  lb: "lbs",
  oz: "ounces?|fl oz",
  ml: "millilit(?:er|re)s?",
  l: "lit(?:er|re)s?|ltr",
  qt: "quarts?",
  y: "years?|yrs?",
  t: "tooth|teeth",
  w: "watts?",
  gb: "gigs?",
  tb: "terabytes?",
  mah: "milliamps?",
}).map(([unit, spellings]) => [new RegExp(`(?<=\\d) ?(?:${unit}|${spellings})\\b`, "g"), unit] as const);

/** "155 mm" is `155mm`, and "age 3", "3 years" and "3T" are all `3y`. */
function withShortUnits(phrase: string): string {
  if (!/\d/.test(phrase)) return phrase;
  return UNITS.reduce((text, [spellings, unit]) => text.replace(spellings, unit), phrase)
    .replace(/^(age[ds]? )?(\d+) (?:to|:) (?=\d+[ym]$)/, "$1$2 ")
    .replace(/^age[ds]? (\d\d?(?: \d\d?)?)y?$/, "$1y")
    .replace(/^([2-6])t$/, "$1y");
}

let translations: Map<string, string> | undefined;

/** "Rojo" and "roja" are both red, for a catalogue that is not in English. */
function inEnglish(phrase: string): string {
  translations ??= new Map(
    [...wordFiles().values()].flatMap(({ entries }) =>
      [...entries].flatMap(([word, { english, wordClass }]) =>
        wordClass === "options" ? [[word, english] as const] : [],
      ),
    ),
  );
  return translations.get(phrase) ?? phrase;
}

/** One key for every spelling of an option's value: "Large", "L" and "lg" are all `l`, and "US 10" is `10`. */
export function keyOfWords(words: readonly string[]): string {
  const phrase = words.join(" ").replace(/^(?:us|uk|eu|size) (?=\d)/, "");
  const english = inEnglish(withShortUnits(phrase));
  return SAME_AS.get(english) ?? english;
}

export const keyOfValue = remembering((value) => keyOfWords(wordsOf(value)));

/** The shorter ways to say an option's value: `155` for 155mm, `3y` for 2-3 years, `dinosaur` for Dinosaur Print. */
export function shortKeysOf(key: string): string[] {
  const [, from, to, unit] = /^(?:(\d+) )?(\d+(?:\.\d+)?)([a-z]{1,3})$/.exec(key) ?? [];
  if (to !== undefined && from === undefined) return [to];
  if (to !== undefined)
    return [`${from} ${to}`, ...(/^[ym]$/.test(unit ?? "") ? [`${from}${unit}`, `${to}${unit}`] : [])];
  const bare = key.replace(/ (?:print|pattern|design|scent|flavou?r|finish|size|colou?r)$/, "");
  const colours = key.split(" ").filter((word) => COLOURS.has(word));
  return bare === key ? colours : [bare, singular(bare), `${singular(bare)}s`, ...colours];
}

export function isSize(key: string): boolean {
  return LETTER_SIZES.includes(key) || /^\d{1,2}(?:\.5)?$/.test(key);
}

/** The key of the size some steps above the one bought, or below it when `steps` is negative. */
export function sizeAway(choice: ItemChoice, steps: number): string | null {
  const sized = Object.entries(choice.options).filter(([, value]) => isSize(keyOfValue(value)));
  const [option, value] = sized.find(([name]) => /size/i.test(name)) ?? sized[0] ?? [];
  if (option === undefined || value === undefined) return null;
  const owned = keyOfValue(value);
  if (LETTER_SIZES.includes(owned)) return LETTER_SIZES[LETTER_SIZES.indexOf(owned) + steps] ?? null;

  // Dresses and waists go up in twos. Shoes go up in ones, even where half sizes exist.
  const sizes = unique([owned, ...choice.alternatives.map((other) => keyOfValue(other[option] ?? ""))]).filter(isSize);
  const inTwos = sizes.length > 1 && sizes.every((size) => Number(size) % 2 === 0);
  return String(Number(owned) + steps * (inTwos ? 2 : 1));
}
