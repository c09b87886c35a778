import Mustache from "mustache";
import { messageOf } from "../base/errors.ts";
import { listOf } from "../base/words.ts";

/**
 * What a template can print. Signals, notes and internal sections are not among them,
 * so no template can show one.
 */
const FIELDS = [
  "name",
  "shop",
  "order",
  "items",
  "newItems",
  "missingItems",
  "amount",
  "destination",
  "storeCredit",
  "charge",
  "chargeMethod",
  "goodwill",
  "working",
  "hasWorking",
  "explanation",
  "declined",
  "changes",
  "rma",
  "instructions",
  "days",
  "labelUrl",
  "sendBack",
  "onReceipt",
  "onScan",
  "notes",
  "body",
] as const;

export type TemplateFields = Partial<Record<(typeof FIELDS)[number], string | boolean | readonly string[]>>;

const WORKING = `{{#hasWorking}}
This is how we worked it out:

{{/hasWorking}}
{{#working}}
- {{.}}
{{/working}}`;

const SEND_BACK = `{{#sendBack}}
Please send {{items}} back{{#days}} to reach us within {{days}} days{{/days}}. Your return number is {{rma}}.{{#instructions}} {{instructions}}{{/instructions}}
{{/sendBack}}`;

const WHEN = `{{#onReceipt}} once your return has arrived and we have checked it{{/onReceipt}}{{#onScan}} as soon as the carrier scans your parcel{{/onScan}}`;

const DIFFERENCE = `{{#charge}} The price difference of {{charge}} will be charged to {{chargeMethod}}.{{/charge}}{{#amount}} The price difference of {{amount}} will go to {{destination}}.{{/amount}}`;

const EXTRAS = `{{#declined}}
{{.}}

{{/declined}}
{{#goodwill}}
We are also giving you {{goodwill}} in store credit, with our apologies.

{{/goodwill}}
{{#notes}}
{{.}}

{{/notes}}`;

const letter = (opening: string, closing: string): string =>
  `${opening}\n\n{{body}}\n\n${EXTRAS}\n${closing}{{#shop}}{{shop}}{{/shop}}{{^shop}}Customer support{{/shop}}`;

/** A `template NAME` block in the policy replaces the one of that name. */
export const DEFAULT_TEMPLATES = {
  letter_plain: letter("{{#name}}Hi {{name}},{{/name}}{{^name}}Hello,{{/name}}", "Thank you,\n"),
  letter_warm: letter(
    "{{#name}}Hi {{name}},{{/name}}{{^name}}Hello,{{/name}}\n\nThank you so much for writing to us, and we are sorry for the trouble.",
    "If there is anything else we can do, just reply. We are always glad to help.\n\nWarm wishes,\n",
  ),
  letter_formal: letter(
    "Dear {{#name}}{{name}}{{/name}}{{^name}}customer{{/name}},\n\nThank you for contacting us.",
    "Kind regards,\n",
  ),
  letter_brief: `{{body}}\n\n${EXTRAS}`,

  refund_approved: `We have approved {{^storeCredit}}a refund of {{/storeCredit}}{{amount}} {{#storeCredit}}in store credit {{/storeCredit}}{{#items}}for {{items}} {{/items}}on order {{order}}. It will {{#storeCredit}}be yours to spend{{/storeCredit}}{{^storeCredit}}go to {{destination}}{{/storeCredit}}${WHEN}.{{#items}}{{^sendBack}} There is no need to send anything back.{{/sendBack}}{{/items}}

${WORKING}

${SEND_BACK}`,
  exchange_approved: `We have approved your exchange on order {{order}}. We will send {{newItems}} in place of {{items}}${WHEN}.${DIFFERENCE}

${SEND_BACK}`,
  store_credit_offered: `We are sorry: {{missingItems}} is out of stock.{{#amount}} Instead we have approved {{amount}} in store credit on order {{order}}, which will be yours${WHEN}.{{/amount}}{{#newItems}} We will send {{newItems}} as you asked.{{/newItems}}{{#charge}} The price difference of {{charge}} will be charged to {{chargeMethod}}.{{/charge}}

${WORKING}

${SEND_BACK}`,
  replacement_approved: `We are sorry about order {{order}}. We will send you {{newItems}} again at no charge${WHEN}.{{^sendBack}} There is no need to send anything back.{{/sendBack}}

${SEND_BACK}`,
  goodwill_approved:
    "We are sorry for the trouble. We have approved {{amount}} in store credit for you, to use on a future order.",
  cancellation_confirmed:
    "We have cancelled {{#items}}{{items}} on {{/items}}order {{order}}.{{#amount}} A refund of {{amount}} will go to {{destination}}.{{/amount}}",
  change_confirmed:
    "{{changes}}{{#charge}} We will charge {{charge}} to {{chargeMethod}}.{{/charge}}{{#amount}} A refund of {{amount}} will go to {{destination}}.{{/amount}}",
  rejected: `We are sorry, but we cannot approve your request{{#order}} about order {{order}}{{/order}}. {{explanation}}

If we have got something wrong, reply to this message and ask for a person.`,
  denied:
    "Thank you for your patience. A member of our team has looked at your request{{#order}} about order {{order}}{{/order}}, and we are sorry to say that we cannot approve it.{{#explanation}} {{explanation}}{{/explanation}}",
  escalated:
    "Thank you for your message{{#order}} about order {{order}}{{/order}}. A member of our team will look into it and reply as soon as they can.",
  question: "{{explanation}}",
  status: "{{explanation}}",
  answer: "{{explanation}}",
  still_waiting: "Thank you, we have added your message to your request. {{explanation}}",
  withdrawn:
    "As you asked, we have withdrawn your request{{#order}} about order {{order}}{{/order}}. We will take it no further.",
  return_label: "Here is the label for your return {{rma}}: {{labelUrl}}",
  return_settled: `{{#onReceipt}}We have received {{items}} from order {{order}}.{{/onReceipt}}{{#onScan}}Your return for order {{order}} is with the carrier.{{/onScan}}{{#amount}} We have issued {{amount}} {{#storeCredit}}in store credit{{/storeCredit}}{{^storeCredit}}to {{destination}}{{/storeCredit}}.{{/amount}}{{#newItems}} We are sending you {{newItems}}.{{/newItems}}{{#charge}} We have charged {{charge}} to {{chargeMethod}}.{{/charge}}{{#missingItems}} We are still expecting {{missingItems}}.{{/missingItems}}

${WORKING}`,
  return_expired:
    "We have not received {{items}} from order {{order}} within {{days}} days, so we have closed return {{rma}}. If your parcel is on its way, reply to this message and ask for a person.",
};

export type TemplateName = keyof typeof DEFAULT_TEMPLATES;

export function isTemplateName(name: string): name is TemplateName {
  return Object.hasOwn(DEFAULT_TEMPLATES, name);
}

type Spans = ReturnType<typeof Mustache.parse>;

function fieldsIn(spans: Spans): string[] {
  return spans.flatMap(([type, name, , , inner]) => [
    ...(type === "text" || type === "!" ? [] : [name]),
    ...(Array.isArray(inner) ? fieldsIn(inner) : []),
  ]);
}

/** Why a shop's template cannot be used, if it cannot. */
export function templateFault(name: string, template: string): string | undefined {
  if (!isTemplateName(name))
    return `there is no template "${name}"; there are ${listOf(Object.keys(DEFAULT_TEMPLATES))}`;
  if (!template.trim()) return `template ${name} is empty`;
  try {
    const used = fieldsIn(Mustache.parse(template));
    const unknown = used.find((field) => field !== "." && !FIELDS.some((known) => known === field));
    if (unknown !== undefined) return `template ${name}: there is no field "${unknown}"; there are ${listOf(FIELDS)}`;
    return name.startsWith("letter_") && !used.includes("body") ? `template ${name} must hold {{body}}` : undefined;
  } catch (error) {
    return `template ${name}: ${messageOf(error)}`;
  }
}

/** Messages are plain text, so nothing is escaped here; whatever shows one must show it as text. */
export function renderTemplate(template: string, fields: TemplateFields): string {
  return Mustache.render(template, fields, undefined, { escape: String })
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
