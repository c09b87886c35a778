import type { Definition } from "../definition.ts";

export const OPERATION_COMMANDS: Definition[] = [];
