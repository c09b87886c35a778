import type { Problem } from "../../policy/policy.ts";

/** An error stops a policy from being published. A warning does not. */
export interface ReviewProblem extends Problem {
  severity: "error" | "warning";
}

export const isError = ({ severity }: ReviewProblem): boolean => severity === "error";
