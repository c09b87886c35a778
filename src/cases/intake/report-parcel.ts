import { z } from "zod";
import { escalate } from "../../decide/findings.ts";
import { rmaOf } from "../../decide/letters/letter.ts";
import { type Engine, makeChange } from "../../engine/engine.ts";
import { textField } from "../../shop/fields.ts";
import { currentPolicy } from "../../shop-data/policies.ts";
import { LOCKS } from "../../store/lock-names.ts";
import { casesScanned } from "../returns/find-parcel.ts";
import { scannedCodeField } from "../returns/scanned-code.ts";
import { readIncoming } from "./incoming.ts";
import { decideNewCases } from "./new-cases.ts";
import { storeIntake, touchesOfIntake } from "./store-intake.ts";

export const parcelReportSchema = z.strictObject({
  code: scannedCodeField,
  note: textField(2000)
    .trim()
    .min(1, "is empty; say what is in the parcel")
    .describe("What is in it, and who sent it."),
});

/** Opens a case for a parcel that cannot be received as it is. Nothing is paid or sent. One code has one open report. */
export async function reportParcel(
  engine: Engine,
  { code, note }: z.output<typeof parcelReportSchema>,
  by: string,
): Promise<{ caseId: string }> {
  const published = await currentPolicy(engine);
  const [known] = (await casesScanned(engine.store, code)).returns;
  const fields = { intent: "other", orderId: known?.state.lookup?.facts.order?.id };
  const incoming = readIncoming(engine, fields, { name: by, channel: "staff" }, published.policy.settings.timeZone);
  const whose = known ? `It belongs to ${rmaOf(known.id)}, of case ${known.id}.` : "No return has its number.";
  const settled = {
    ...escalate(`The warehouse has a parcel that it cannot receive. ${whose}`),
    goesOn: Boolean(known),
  };
  const [opened] = await decideNewCases(engine, [{ request: incoming.request, settled }], {
    incoming,
    published,
    conversationId: engine.newId("CONV", 16),
    channel: "staff",
    advice: [],
  });
  if (!opened) throw new Error("A request in fields always gives a case");
  // The customer has not written, so there is nothing to acknowledge.
  Object.assign(opened.record, { parcelCode: code, callNote: note, acknowledgement: "sent" });
  const plan = { joins: [], opens: [opened] };
  return makeChange(
    engine,
    by,
    async (change) => {
      const { report } = await casesScanned({ db: change.tx, dialect: engine.store.dialect }, code);
      if (!report) await storeIntake(engine, change, incoming, plan);
      return { caseId: (report ?? opened.record).id };
    },
    [LOCKS.parcelReports, ...touchesOfIntake(incoming, plan)],
  );
}
