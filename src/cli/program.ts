import { Command, CommanderError } from "commander";
import { packageVersion } from "../base/version.ts";
import type { Definition } from "./definition.ts";
import { DEFINITIONS, GROUPS } from "./definitions/all.ts";

const AFTER_HELP = `
Examples:
  redress init --demo
  redress submit "I'd like to return the trail jacket from order #1039"
  redress cases list --status awaiting_review
  redress review RD-7K2M9QX4TB revise --feedback "refund 90%, not 100%"
  redress serve

Exit status: 0 done, whatever the decision; 1 refused, or a check failed; 2 bad usage or input.`;

function addCommand(program: Command, definition: Definition, finish: (status: number) => void): void {
  const [first = "", ...rest] = definition.usage.split(" ");
  const summary = GROUPS[first];
  const parent = summary
    ? (program.commands.find((group) => group.name() === first) ?? program.command(first).description(summary))
    : program;
  const command = parent.command(summary ? rest.join(" ") : definition.usage).description(definition.summary);
  for (const [flags, description] of Object.entries(definition.options ?? {})) {
    if (description.endsWith("(repeatable)"))
      command.option(flags, description, (value: string, list: string[] = []) => [...list, value]);
    else command.option(flags, description);
  }
  if (definition.examples)
    command.addHelpText("after", `\nExamples:\n${definition.examples.map((line) => `  redress ${line}`).join("\n")}`);
  command.action(async () => {
    const { runCall } = await import("./call.ts");
    finish(await runCall(await definition.load(), command.args, command.optsWithGlobals()));
  });
}

/** Runs a command line, and gives its exit status. */
export async function runProgram(args: readonly string[]): Promise<number> {
  // `review` has a `--version` of its own, so the program's is recognised only in first place.
  if (args[0] === "--version" || args[0] === "-V") {
    console.log(packageVersion());
    return 0;
  }
  const program = new Command("redress")
    .description("Resolves a shop's support requests: a cited decision, a person's approval, and the action once.")
    .option("--data <dir>", "the folder of the store (default: .redress)")
    .option("--database <url>", "postgres://… in place of the folder (default: $DATABASE_URL)")
    .option("--now <time>", "fix the clock, as in 2026-06-01T12:00:00Z")
    .option("--json", "print one JSON object a line, and log to stderr")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("after", AFTER_HELP)
    .exitOverride();
  let status = 0;
  for (const definition of DEFINITIONS) {
    addCommand(program, definition, (result) => {
      status = result;
    });
  }
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}
