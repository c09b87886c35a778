import type { ReactNode } from "react";
import type { Pages } from "../api/queries.ts";
import { Loaded, More } from "./states.tsx";

interface PagedProps<Row> {
  pages: Pages<Row>;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

/** A list in each of its states: loading, failed, empty, and with more to come. */
export function Paged<Row>({ pages, empty, children }: PagedProps<Row>): ReactNode {
  return (
    <div>
      <Loaded query={pages}>{(rows) => (rows.length > 0 ? children(rows) : empty)}</Loaded>
      <More pages={pages} />
    </div>
  );
}
