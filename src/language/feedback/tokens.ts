import { likelyWords } from "../../base/typos.ts";
import { type FoundAmount, findAmounts } from "../amounts.ts";
import { findSpelledNumbers } from "../message/spelled-numbers.ts";

export interface Token {
  /** A word in its plain spelling, or a mark for a value: `$` money, `%` a percentage, `0` a number, `#` an id, `@` a date. */
  word: string;
  start: number;
  end: number;
  /** The digits of a number or a percentage. */
  figure?: string;
  money?: FoundAmount;
}

const PIECE = new RegExp(
  [
    /(?<date>\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b|\d{1,2}\/\d{1,2}\b|\d{1,2}(?:st|nd|rd|th)\b)/,
    /(?<number>\d+(?:[.,]\d+)*)(?=$|[^\p{L}\d_]|percent|pct|-days?\b)(?:-(?=days?\b))?/u,
    /(?<id>#[\w-]+|(?=[a-z_-]{0,20}\d)\w+(?:-\w+)*)/,
    /(?<word>\p{L}+(?:['’_]\p{L}+)*)(?:-(?=\p{L}))?/u,
    /(?<pause>(?<=\s)[-–]+(?=\s)|[—()]|(?<=\S),|,(?!\d))/,
    /(?<stop>[.;!?\n](?!\d)|[;\n])/,
    /[^\s"“”'‘’:]/,
  ]
    .map((piece) => piece.source)
    .join("|"),
  "giu",
);
const PERCENT_SIGN = /^ ?(?:%|per ?cent\b|pct\b)/i;

/** Words that change nothing wherever they stand. A negation is never one of them. */
const SILENT = new Set(
  "a an the please pls plz kindly actually really also still definitely already simply honestly obviously basically".split(
    " ",
  ),
);
const SPELLINGS = new Map(
  Object.entries({
    "&": "and",
    "+": "plus",
    "=": "is",
    just: "only",
    its: "it is",
    thats: "that is",
    shes: "she is",
    hes: "he is",
    theyre: "they are",
    lets: "let us",
    "let's": "let us",
    cannot: "can not",
    cant: "can not",
    "can't": "can not",
    wont: "will not",
    "won't": "will not",
    postage: "shipping",
    fees: "fee",
    color: "colour",
    okay: "ok",
    oos: "out of stock",
    wave: "waive",
    apologize: "apologise",
    honor: "honour",
    cust: "customer",
    client: "customer",
    buyer: "customer",
    shopper: "customer",
    voucher: "credit",
    giftcard: "credit",
    "manager's": "manager",
    "supervisor's": "supervisor",
    "senior's": "senior",
    signoff: "sign off",
    nonrefundable: "not refundable",
    pic: "photo",
    pics: "photo",
    photos: "photo",
    picture: "photo",
    pictures: "photo",
    gonna: "going to",
    u: "you",
    w: "with",
  }),
);
const OFTEN_MISTYPED = "refund exception replacement goodwill restocking warmer window credit shipping".split(" ");

function plainWords(written: string): string[] {
  const lower = written.toLowerCase().replaceAll("’", "'");
  const spelled = SPELLINGS.get(lower) ?? likelyWords(lower, OFTEN_MISTYPED)[0] ?? lower;
  return spelled
    .replace(/^(do|does|did|is|was|are|were|has|have|should|would|must|need)n'?t$/, "$1 not")
    .replace(/^(it|that|she|he|there|customer|size|item)'s$/, "$1 is")
    .replace(
      /'(re|ve|ll|m|d)$/,
      (_, tail: string) => ` ${{ re: "are", ve: "have", ll: "will", m: "am" }[tail] ?? "would"}`,
    )
    .split(/[ _]/)
    .filter((word) => !SILENT.has(word));
}

function numberAt(text: string, figure: string, start: number, end: number): Token {
  const sign = PERCENT_SIGN.exec(text.slice(end, end + 12))?.[0] ?? "";
  return { word: sign ? "%" : "0", figure, start, end: end + sign.length };
}

function tokensOfPiece(text: string, { 0: written, index: start, groups = {} }: RegExpExecArray): Token[] {
  const end = start + written.length;
  if (groups.number) return [numberAt(text, groups.number, start, end)];
  const mark = (groups.date && "@") ?? (groups.id && "#") ?? (groups.pause && ",") ?? (groups.stop && ".");
  // A stray sign must not pass for the mark that is written the same way.
  const words = mark ? [mark] : /^[$%#@.,]$/.test(written) ? ["*"] : plainWords(groups.word ?? written);
  return words.map((word) => ({ word, start, end }));
}

export function tokensOf(text: string, currency: string): Token[] {
  const values = new Map<number, Token>();
  for (const { figure, start, end } of findSpelledNumbers(text)) {
    const token = numberAt(text, figure, start, end);
    if (figure !== "1" || token.word === "%") values.set(start, token);
  }
  for (const money of findAmounts(text, currency)) {
    values.set(money.start, { word: "$", money, start: money.start, end: money.end });
  }
  const tokens: Token[] = [];
  PIECE.lastIndex = 0;
  for (let piece = PIECE.exec(text); piece; piece = PIECE.exec(text)) {
    const value = values.get(piece.index);
    const found = value ? [value] : tokensOfPiece(text, piece);
    tokens.push(...found);
    PIECE.lastIndex = found.at(-1)?.end ?? PIECE.lastIndex;
  }
  return tokens;
}
