import { currentPolicy, type PolicyVersion, policyAt, policyVersions } from "../../cases/policies.ts";
import { searchSections } from "../../policy/search.ts";
import { findSections } from "../../studio/import/prose.ts";
import type { Handler } from "../definition.ts";
import { colours } from "../output.ts";
import { readPolicyFile } from "../policy-file.ts";
import { type Column, printRows } from "../show/table.ts";

export const search: Handler = async (call) => {
  const file = call.text("file");
  const sections = file
    ? findSections(await readPolicyFile(file), file)
    : (await currentPolicy(await call.engine())).policy.sections;
  const hits = searchSections(sections, call.args.join(" "), { limit: call.wholeNumber("limit") ?? 3 });
  for (const { section } of hits)
    await call.out.result(
      { section: section.title, text: section.text },
      (hit) => `${colours.bold(hit.section)}\n${hit.text}\n`,
    );
  if (hits.length === 0) call.out.note("The policy is silent on that.");
};

export const show: Handler = async (call) => {
  const version = call.wholeNumber("version");
  const engine = await call.engine();
  const { source } = version ? await policyAt(engine, engine.store.db, version) : (await currentPolicy(engine)).policy;
  await call.out.write(source.replace(/\n$/, ""));
};

const VERSION_COLUMNS: Column<PolicyVersion & { current: boolean }>[] = [
  { title: "Version", cell: ({ version, current }) => `${version}${current ? " (current)" : ""}` },
  { title: "Published", cell: ({ publishedAt }) => `${publishedAt.slice(0, 16).replace("T", " ")} UTC` },
  { title: "By", cell: ({ publishedBy }) => publishedBy },
  { title: "Note", cell: ({ note }) => note },
];

export const history: Handler = async (call) => {
  const versions = await policyVersions((await call.engine()).store.db);
  const rows = versions.map((version, index) => ({ ...version, current: index === 0 }));
  await printRows(call.out, rows, VERSION_COLUMNS, "No policy is published yet.");
};
