import { countOf } from "../../base/words.ts";
import { correctedSamples } from "../../studio/insights/corrected-samples.ts";
import type { Handler } from "../definition.ts";

export const exportCorrected: Handler = async (call) => {
  const options = { unaided: call.flag("unaided"), limit: call.wholeNumber("limit") };
  let exported = 0;
  for await (const sample of correctedSamples(await call.engine(), options)) {
    if ("skipped" in sample) call.out.note(`Left out ${sample.caseId}: ${sample.skipped}.`);
    else {
      await call.out.write(sample.line);
      exported += 1;
    }
  }
  call.out.note(`Exported ${countOf(exported, "case")}.`);
};
