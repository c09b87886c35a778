import { messageOf } from "../../base/errors.ts";
import { diagnose, type Finding } from "../../operations/doctor.ts";
import type { Handler } from "../definition.ts";
import { colours } from "../output.ts";
import { printRows } from "../show/table.ts";

const COLOUR_OF = { ok: colours.green, warning: colours.yellow, failed: colours.red };

export const doctor: Handler = async (call) => {
  const findings = await call
    .system()
    .then(diagnose, (error: unknown): Finding[] => [{ name: "setup", status: "failed", message: messageOf(error) }]);
  await printRows(
    call.out,
    findings,
    [
      { title: "Result", cell: ({ status }) => COLOUR_OF[status](status) },
      { title: "Check", cell: ({ name }) => name },
      { title: "Finding", cell: ({ message }) => message },
    ],
    "Nothing was checked.",
  );
  if (findings.some(({ status }) => status === "failed")) call.fail(1);
};
