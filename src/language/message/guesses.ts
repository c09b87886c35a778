import type { Intent } from "../../shop/vocabulary.ts";
import { acts, CONFIDENCE_TO_ANSWER, isIntent, isNamed, type Statement } from "./intents/statements.ts";
import { mentions, outlineOf, symbols } from "./intents/tokens.ts";
import { orderOf, overlap, type Request } from "./requests.ts";

const WEAKEST_GUESS = 0.35;
const CONTENTED = symbols("GOOD KEEP NO_NEED MAYBE HAD_TO fine intact fyi worries worried");
const PACKAGING = /\b(?:box|packaging|carton|wrapping) (?:(?:for|of) ORDER )?(?:BE|ARRIVED)\b/;

/** What a message that asks for nothing surely may be asking for. */
export function unclearRequest(statements: Statement[]): Request {
  const takesBack = statements.some(({ withdraws }) => withdraws);
  const guesses = takesBack ? [] : statements.flatMap((statement) => guessAt(statement) ?? []);
  const [best] = guesses.sort((a, b) => b.confidence - a.confidence);
  if (best) return { ...best, statements, complains: best.complains && !statements.some(makesLightOfIt) };
  const confidence = statements.reduce((least, statement) => Math.min(least, statement.confidence), 1);
  return { intent: "other", guess: null, confidence, order: null, core: [], statements };
}

/** A possible action beside the sure requests. It is asked about, so that it is not dropped in silence. */
export function doubtedRequests(statements: readonly Statement[], requests: readonly Request[]): Request[] {
  const doubted = statements.findLast(({ label, sure, confidence, tokens }) => {
    if (sure || !isIntent(label) || !acts(label) || confidence < CONFIDENCE_TO_ANSWER) return false;
    return isNamed(label, tokens) && !requests.some(({ intent }) => acts(intent) && overlap(intent, label));
  });
  const request = doubted && !statements.some(({ withdraws }) => withdraws) ? guessAt(doubted) : null;
  return [...(request ? [request] : []), ...faultsElsewhere(statements, requests)];
}

/** "Order 1037 arrived broken. Also, where is 1042?" is about two orders. */
function faultsElsewhere(statements: readonly Statement[], requests: readonly Request[]): Request[] {
  if (requests.some(({ order, intent }) => !order && (acts(intent) || intent === "human"))) return [];
  const fault = statements.find((statement) => {
    const order = statement.label === "problem" && orderOf(statement);
    return order && requests.every((request) => request.order !== order);
  });
  const request = fault && guessAt(fault);
  return request?.complains ? [request] : [];
}

/** "The box was dented, but the lamp is fine" wants nothing done. */
function makesLightOfIt({ tokens }: Statement): boolean {
  return mentions(tokens, CONTENTED) || PACKAGING.test(outlineOf(tokens));
}

/** Of a message in another language only the facts are read. */
export function unreadRequest(statements: Statement[]): Request {
  return { intent: "other", guess: null, confidence: 0, order: null, core: [], statements };
}

/** Too many asks for one conversation are a person's job. */
export function floodRequest(statements: Statement[]): Request {
  return { ...unreadRequest(statements), guess: "human" };
}

function guessAt(statement: Statement): Request | null {
  const { label, confidence, tokens } = statement;
  const request = (guess: Intent, share: number): Request => {
    return {
      intent: "other",
      guess,
      confidence: confidence * share,
      order: null,
      core: [statement],
      statements: [statement],
    };
  };
  if (confidence < WEAKEST_GUESS) return null;
  // A fault with no request is most often the start of a return, but that is for the customer to say.
  if (label === "problem" || label === "misfit")
    return { ...request("return", 0.5), complains: statement.sure && statement.stated && !makesLightOfIt(statement) };
  return isIntent(label) && label !== "other" && isNamed(label, tokens) ? request(label, 1) : null;
}
