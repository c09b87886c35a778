import { readTextFile } from "../../base/text-file.ts";
import { countOf } from "../../base/words.ts";
import { currentPolicy, policyAt, publishPolicy } from "../../cases/policies.ts";
import { outline } from "../../policy/outline.ts";
import { checkPolicy, MOST_POLICY_CHARACTERS, parsePolicy } from "../../policy/parse.ts";
import { searchSections } from "../../policy/search.ts";
import type { Handler } from "../definition.ts";
import { colours } from "../output.ts";

const readPolicyFile = (path: string): Promise<string> => readTextFile(path, 4 * MOST_POLICY_CHARACTERS);

export const check: Handler = async (call) => {
  const [path = ""] = call.args;
  const { policy, problems } = checkPolicy(await readPolicyFile(path));
  for (const { line, message } of problems) call.out.error(`${path}:${line}: ${message}`);
  if (!policy) call.fail(1);
  const rules = Object.values(policy?.rules ?? {}).flat().length;
  await call.out.result({ ok: policy !== undefined, rules, problems }, ({ ok }) =>
    ok
      ? `${colours.green("No problems")} in ${countOf(rules, "rule")}.`
      : colours.red(`${countOf(problems.length, "problem")}.`),
  );
};

export const search: Handler = async (call) => {
  const file = call.text("file");
  const sections = file
    ? outline((await readPolicyFile(file)).replace(/\r\n?/g, "\n")).sections
    : (await currentPolicy(await call.engine())).policy.sections;
  const hits = searchSections(sections, call.args.join(" "), { limit: call.wholeNumber("limit") ?? 3 });
  for (const { section } of hits)
    await call.out.result(
      { section: section.title, text: section.text },
      (hit) => `${colours.bold(hit.section)}\n${hit.text}\n`,
    );
  if (hits.length === 0) call.out.note("The policy is silent on that.");
};

export const publish: Handler = async (call) => {
  const [fileName = ""] = call.args;
  const { source, settings } = parsePolicy(await readPolicyFile(fileName), fileName);
  const engine = await call.engine({ create: true, timeZone: settings.timeZone });
  const { version, changed } = await publishPolicy(engine, source, {
    by: call.admin.name,
    fileName,
    note: call.text("note"),
  });
  await call.out.result({ version, changed }, () =>
    changed
      ? `Published as version ${version}. Cases that are already open keep theirs.`
      : `That is already the current policy, version ${version}.`,
  );
};

export const show: Handler = async (call) => {
  const version = call.wholeNumber("version");
  const engine = await call.engine();
  const { source } = version ? await policyAt(engine, engine.store.db, version) : (await currentPolicy(engine)).policy;
  await call.out.write(source.replace(/\n$/, ""));
};
