import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import Database from "better-sqlite3";
import { STEP_NAMES } from "../../src/shop/vocabulary.ts";

const State = Annotation.Root({ carried: Annotation<unknown>(), pause: Annotation<boolean>() });

/** What a team would otherwise write: seven empty nodes, the stock saver, default durability, `synchronous=FULL`. */
export function openBaseline(path: string): { play(number: number, carried: unknown): Promise<void>; close(): void } {
  const database = new Database(path);
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  const builder = new StateGraph<typeof State.spec, typeof State.State, Partial<typeof State.State>, string>(
    State.spec,
  );
  for (const [index, step] of STEP_NAMES.entries()) {
    builder.addNode(step, ({ pause }) => {
      if (pause && index === STEP_NAMES.length - 1) interrupt("gate");
      return {};
    });
    builder.addEdge(STEP_NAMES[index - 1] ?? START, step);
  }
  const graph = builder.addEdge(STEP_NAMES.at(-1) ?? START, END).compile({ checkpointer: new SqliteSaver(database) });
  return {
    async play(number, carried) {
      const config = { configurable: { thread_id: `case-${number}` } };
      const pause = number % 3 === 0;
      await graph.invoke({ carried, pause }, config);
      if (pause) await graph.invoke(new Command({ resume: "approve" }), config);
    },
    close: () => database.close(),
  };
}
