import { z } from "zod";
import { isTimeZone } from "../../base/time.ts";
import { currencyField, positiveDecimalField, textField } from "../../shop/fields.ts";
import { CONDITIONS } from "../../shop/vocabulary.ts";

const STARTS = ["delivery", "shipping", "purchase"] as const;

/** Forms and command lines give numbers as text. */
const whole = (least: number, most: number): z.ZodType<number, string | number> =>
  z
    .union(
      [
        z
          .string()
          .trim()
          .regex(/^\d{1,9}$/, "expected a whole number"),
        z.number(),
      ],
      "expected a whole number",
    )
    .transform(Number)
    .pipe(z.int().min(least).max(most));

export const answersSchema = z
  .strictObject({
    currency: currencyField,
    timeZone: z.string().refine(isTimeZone, "expected a time zone such as America/New_York"),
    shopName: textField(200).trim().min(1, "is empty"),
    automaticUnder: z.union(
      [z.literal(["0", 0]).transform(() => "0"), positiveDecimalField],
      'expected an amount such as "50"',
    ),
    seniorAbove: positiveDecimalField,
    windowDays: whole(1, 3650),
    windowFrom: z.enum(STARTS),
    assumeCondition: z.enum([...CONDITIONS, "person"]),
    daysAfterShipping: whole(0, 365),
  })
  .partial();

export type Answers = z.input<typeof answersSchema>;
export type AnswerId = keyof Answers;

/** Something that the prose does not say. Its `id` is its key in `answers`. */
export interface Question {
  id: AnswerId;
  question: string;
  type: "text" | "amount" | "days" | "choice";
  choices?: readonly string[];
  /** What the imported policy does until it is answered. */
  meanwhile: string;
}

export interface Known {
  currency: string;
  timeZone: string;
  window: "none" | "no_start" | "stated";
  judgesCondition: boolean;
}

export function openQuestions(answers: Answers, { currency, timeZone, window, judgesCondition }: Known): Question[] {
  const questions: (Question | false)[] = [
    {
      id: "currency",
      type: "text",
      question: "Which currency are the policy's amounts in?",
      meanwhile: `It is ${currency}.`,
    },
    { id: "timeZone", type: "text", question: "In which time zone are days counted?", meanwhile: `It is ${timeZone}.` },
    window === "none" && {
      id: "windowDays",
      type: "days",
      question: "No one return window was found. How many days does a customer have?",
      meanwhile: "No return is approved without a person.",
    },
    window !== "stated" && {
      id: "windowFrom",
      type: "choice",
      choices: STARTS,
      question: "When does the return window start?",
      meanwhile: "A person decides any return for which that matters.",
    },
    {
      id: "automaticUnder",
      type: "amount",
      question: "Under what amount may a refund be paid with no signature? Give 0 for none.",
      meanwhile: "A reviewer signs every decision.",
    },
    {
      id: "seniorAbove",
      type: "amount",
      question: "Above what amount must a senior sign?",
      meanwhile: "A reviewer can sign any amount.",
    },
    judgesCondition && {
      id: "assumeCondition",
      type: "choice",
      choices: [...CONDITIONS, "person"],
      question: "When a customer does not give an item's condition, what is assumed, or does a person decide?",
      meanwhile: "It counts as unused. The refund waits until the item is back and has been checked.",
    },
    {
      id: "daysAfterShipping",
      type: "days",
      question: "If a carrier never reports delivery, how many days after shipping does a parcel count as delivered?",
      meanwhile: "A person decides on such a parcel whenever its delivery date matters.",
    },
    {
      id: "shopName",
      type: "text",
      question: "Which name signs the replies?",
      meanwhile: 'They are signed "Customer support".',
    },
  ];
  return questions.filter((question): question is Question => question && answers[question.id] === undefined);
}
