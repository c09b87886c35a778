import type { ASTNode } from "@marcbachmann/cel-js";
import { findVariable, type Path } from "./variables.ts";

export function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === "value" || node.op === "id") return [];
  const args: unknown[] = [node.args].flat(3);
  return args.filter((arg): arg is ASTNode => typeof arg === "object" && arg !== null);
}

export const nodesOf = (node: ASTNode): ASTNode[] => [node, ...childrenOf(node).flatMap(nodesOf)];

export function pathAt(node: ASTNode): Path | undefined {
  return node.op === "." && node.args[0].op === "id" ? findVariable(node.args[0].args, node.args[1]) : undefined;
}
