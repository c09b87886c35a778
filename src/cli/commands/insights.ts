import { InputError } from "../../base/errors.ts";
import { countOf } from "../../base/words.ts";
import { insights } from "../../studio/insights/insights.ts";
import type { Handler } from "../definition.ts";
import { printInsights } from "../show/insights.ts";

export const showInsights: Handler = async (call) => {
  const [days, number] = [call.wholeNumber("days"), call.wholeNumber("suggestion")];
  const report = await insights(await call.engine(), { days });
  if (number === undefined)
    return call.out.json ? call.out.write(JSON.stringify(report)) : printInsights(call.out, report);
  const suggestion = report.suggestions[number - 1];
  if (!suggestion)
    throw new InputError(`--suggestion ${number}: these days give ${countOf(report.suggestions.length, "suggestion")}`);
  await call.out.write(call.out.json ? JSON.stringify(suggestion) : suggestion.source.replace(/\n$/, ""));
};
