import type { Definition } from "../definition.ts";

export const INSIGHT_COMMANDS: Definition[] = [];
