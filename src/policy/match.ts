import { decidingClauses, evaluate, explain } from "./evaluate.ts";
import type { Effect, Rule } from "./rule.ts";
import type { Scope } from "./variables.ts";

/** A rule that holds, or that might: `certain` is false when a missing fact or another currency leaves it open. */
export interface Match {
  rule: Rule;
  certain: boolean;
  /** The comparison that decided, or what is not known. */
  because: string;
  /** The rules that also held, and that this one set aside. */
  overrode: string[];
}

/** Evaluates rules against one scope and applies their overrides. Their order in the file does not matter. */
export function matchRules(rules: readonly Rule[], scope: Scope): Match[] {
  const matches: Match[] = [];
  for (const rule of rules) {
    if (rule.perLine && !scope.line) continue;
    const truth = evaluate(rule.condition, scope);
    if (truth === false) continue;
    const because = truth === true ? explain(decidingClauses(rule.condition, scope, truth)) : truth.unknown;
    matches.push({ rule, certain: truth === true, because, overrode: [] });
  }
  if (!matches.some(({ rule }) => rule.overrides.length > 0)) return matches;
  return matches.flatMap((match) => {
    const exceptions = matches.filter((other) => other.rule.overrides.includes(match.rule.id));
    const sure = exceptions.find((exception) => exception.certain);
    if (match.certain) sure?.overrode.push(match.rule.id);
    if (sure) return [];
    const [open] = exceptions;
    return open && match.certain ? [{ ...match, certain: false, because: open.because }] : [match];
  });
}

/**
 * The match whose effect comes first in `order`. One that is left open wins over a weaker certain one,
 * because the answer then depends on the missing fact.
 */
export function strongest(matches: readonly Match[], order: readonly Effect[]): Match | undefined {
  const rank = ({ rule, certain }: Match): number => order.indexOf(rule.effect) * 2 + Number(!certain);
  return matches
    .filter((match) => order.includes(match.rule.effect))
    .toSorted(
      (a, b) =>
        rank(a) - rank(b) ||
        b.overrode.length - a.overrode.length ||
        b.rule.weight - a.rule.weight ||
        a.rule.id.localeCompare(b.rule.id, "en"),
    )[0];
}
