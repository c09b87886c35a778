export interface OwnWords {
  body: string;
  /** What follows the sign-off. It asks for nothing, though it may hold an order or customer number. */
  signature: string;
}

const LONGEST_MARKER = 240;
const LONGEST_SIGNATURE_LINES = 12;
const WRAPPED_LINE = 55;

const QUOTE_HEADER =
  /^(?:on\b.*\d.*\bwrote|.*@.*\bwrote|le\b.*a écrit ?|am\b.*schrieb.*|el\b.*escribió):$|^[-_ ]*(?:original message|forwarded message|begin forwarded message|reply above this line)[-_: ]*$/i;
const MAIL_FIELD = /^\*?(?:sent|date|to|subject):/i;
const FOOTER = /^(?:--|_{5,}|sent from (?:my|yahoo|outlook|mail)\b.{0,30}|get outlook for .{0,20})$/i;
const SIGN_OFF =
  /^(?:(?:(?:kind|best|warm|warmest|many|with) )?(?:regards|wishes|thanks)|thank you|thanks (?:again|in advance)|cheers|best|(?:yours )?(?:sincerely|faithfully|truly)|yours)[,.!]?$/i;
const NAME = /^[-–~]? ?(?:\p{Lu}[\p{L}.'’-]*,? ?){1,4}$/u;
const POSTSCRIPT = /^p\.? ?s\b/i;
const UNFINISHED = /(?:\b(?:not|never|dont|to|a|an|the|my|for|of|and|if|order)|n['’]t)$/i;

/** Separates what the writer has just typed from the replies that they quote and from their signature. */
export function ownWords(text: string): OwnWords {
  const tidied = text.replace(/[\u200b-\u200d\ufeff\u00ad]/g, "").replace(/[^\S\r\n\u202f]+/g, " ");
  const lines = withoutQuotations(tidied.split(/\r\n?|\n/).map((line) => line.trim()));
  const signOff = lines.findIndex((_, at) => at > 0 && startsSignature(lines, at));
  if (signOff < 0) return { body: unwrapped(lines), signature: "" };
  const signature = lines.slice(signOff);
  const postscript = signature.findIndex((line) => POSTSCRIPT.test(line));
  const afterthought = postscript < 0 ? [] : ["", ...signature.splice(postscript)];
  return { body: unwrapped([...lines.slice(0, signOff), ...afterthought]), signature: signature.join("\n") };
}

function withoutQuotations(lines: readonly string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    if (line.startsWith(">")) continue;
    const header = quoteHeaderLines(lines, at);
    if (header === 0) {
      kept.push(line);
      continue;
    }
    // Where the quotation is marked line by line, the writer may have answered below it.
    const marked = lines.slice(at + header, at + header + 3).some((next) => next.startsWith(">"));
    if (!marked) break;
    at += header - 1;
  }
  return kept;
}

function quoteHeaderLines(lines: readonly string[], at: number): number {
  const [line = "", next = "", third = ""] = lines.slice(at, at + 3);
  if (line.length > LONGEST_MARKER) return 0;
  if (QUOTE_HEADER.test(line)) return 1;
  if (/^on\b.*\d:\d\d/i.test(line) && /wrote:$/.test(next)) return 2;
  return at > 0 && /^\*?from:/i.test(line) && (MAIL_FIELD.test(next) || MAIL_FIELD.test(third)) ? 1 : 0;
}

function startsSignature(lines: readonly string[], at: number): boolean {
  const line = lines[at] ?? "";
  if (FOOTER.test(line)) return true;
  if (!SIGN_OFF.test(line)) return false;
  // A "Thanks!" in the middle of a letter is followed by more sentences, and a sign-off by a name.
  const name = lines.slice(at + 1, at + LONGEST_SIGNATURE_LINES).find(Boolean) ?? "";
  return name.length <= 40 && NAME.test(name.replace(/\p{Lu}+/gu, "A"));
}

/** Rejoins the lines that a mail program broke, so that "do not" stays with the "refund" on the next line. */
function unwrapped(lines: readonly string[]): string {
  const endings = lines.map((line, at) => {
    const next = lines[at + 1] ?? "";
    const wrapped = line.length >= WRAPPED_LINE && !/[.!?:]$/.test(line) && /^[\p{Ll}$€£]/u.test(next);
    return line + (next && (wrapped || UNFINISHED.test(line.slice(-8))) ? " " : "\n");
  });
  return endings.join("").trim();
}
