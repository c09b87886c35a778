import type { ReactNode } from "react";
import type { QueueCounts } from "../../../src/cases/queue.ts";
import { useGet } from "../api/queries.ts";
import { Facts, Page } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";

export function Cases(): ReactNode {
  return (
    <Page title="Cases">
      <Loaded query={useGet<QueueCounts>("/v1/queue")}>{(counts) => <Facts figures facts={{ ...counts }} />}</Loaded>
    </Page>
  );
}
