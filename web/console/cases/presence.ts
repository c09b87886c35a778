import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api } from "../api/client.ts";

/** Well inside the 30 seconds after which the server forgets. */
const RENEW_MS = 10_000;

export interface Viewer {
  caseId: string;
  name: string;
}

const announce = (caseId?: string): Promise<{ others: Viewer[] }> => api.put("/v1/presence", { caseId });

/** Says which case is open here, and gives who else has which. */
export function usePresence(caseId: string | undefined): Viewer[] {
  useEffect(() => () => void announce().catch(() => {}), []);
  const { data } = useQuery({
    queryKey: ["presence", caseId],
    queryFn: () => announce(caseId),
    refetchInterval: RENEW_MS,
    staleTime: 0,
    placeholderData: keepPreviousData,
    meta: { live: false },
  });
  return data?.others ?? [];
}
