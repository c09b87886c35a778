import { Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { OwnOrder } from "../../../src/storefront/own-orders.ts";
import { money } from "../ui/format.ts";
import { Choices } from "../ui/parts.tsx";
import { CONDITIONS, type Form, type Kind, type Picked, SAME_AGAIN } from "./form.ts";

function Quantity({ value, most, onChange }: { value: number; most: number; onChange(to: number): void }): ReactNode {
  return (
    <fieldset>
      <legend>How many?</legend>
      <div className="stepper">
        <button
          type="button"
          className="icon"
          aria-label="One fewer"
          disabled={value <= 1}
          onClick={() => onChange(value - 1)}
        >
          <Minus />
        </button>
        <output>
          {value} of {most}
        </output>
        <button
          type="button"
          className="icon"
          aria-label="One more"
          disabled={value >= most}
          onClick={() => onChange(value + 1)}
        >
          <Plus />
        </button>
      </div>
    </fieldset>
  );
}

interface ItemProps {
  line: OwnOrder["lines"][number];
  currency: string;
  kind: Kind;
  picked: Picked | undefined;
  change(picked: Picked | undefined): void;
}

function Item({ line, currency, kind, picked, change }: ItemProps): ReactNode {
  const { name, unitPrice, quantity, unitsLeft, swaps } = line;
  const price = `${money({ amount: unitPrice, currency })}${quantity > 1 ? ` each, ${quantity} bought` : ""}`;
  const wanted = [
    ...swaps.map(({ id, label, inStock }) => ({ value: id, label, hint: inStock ? undefined : "Out of stock" })),
    { value: SAME_AGAIN, label: "The same again" },
  ];
  return (
    <li className="item">
      <label>
        <input
          type="checkbox"
          checked={Boolean(picked)}
          disabled={unitsLeft < 1}
          onChange={() => change(picked ? undefined : { quantity: 1 })}
        />
        <span className="words">
          <strong>{name}</strong>
          <span>{unitsLeft < 1 ? "Already returned, cancelled or on its way back" : price}</span>
        </span>
      </label>
      {picked && (
        <div className="stack">
          {unitsLeft > 1 && (
            <Quantity value={picked.quantity} most={unitsLeft} onChange={(to) => change({ ...picked, quantity: to })} />
          )}
          {kind === "exchange" && (
            <Choices
              legend="What would you like instead?"
              options={wanted}
              value={picked.exchangeFor}
              onChange={(exchangeFor) => change({ ...picked, exchangeFor })}
            />
          )}
          <Choices
            legend="What condition is it in?"
            look="tiles"
            options={CONDITIONS}
            value={picked.condition}
            onChange={(condition) => change({ ...picked, condition })}
          />
        </div>
      )}
    </li>
  );
}

export function PickItems(props: { order: OwnOrder; form: Form; change(fields: Partial<Form>): void }): ReactNode {
  const { order, form, change } = props;
  function pick(lineId: string, item: Picked | undefined): void {
    const picked = new Map(form.picked);
    if (item) picked.set(lineId, item);
    else picked.delete(lineId);
    change({ picked });
  }
  return (
    <ul className="stack items">
      {order.lines.map((line) => (
        <Item
          key={line.id}
          line={line}
          currency={order.currency}
          kind={form.kind}
          picked={form.picked.get(line.id)}
          change={(item) => pick(line.id, item)}
        />
      ))}
    </ul>
  );
}
