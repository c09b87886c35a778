import { Package, PackageSearch } from "lucide-react";
import type { ReactNode } from "react";
import type { OwnOrder } from "../../../src/storefront/own-orders.ts";
import { day, money } from "../ui/format.ts";
import { Row } from "../ui/parts.tsx";

export function PickOrder({ orders, pick }: { orders: OwnOrder[]; pick(id: string): void }): ReactNode {
  if (orders.length === 0)
    return (
      <div className="empty">
        <PackageSearch />
        <strong>We found no orders</strong>
        <p>You may have ordered with another email address. If it was a gift, a person can help.</p>
      </div>
    );
  return (
    <>
      <div className="list">
        {orders.map(({ id, label, status, placedAt, total, currency, lines }) => (
          <Row key={id} icon={<Package />} title={lines.map(({ name }) => name).join(", ")} onClick={() => pick(id)}>
            {[`Order ${label}`, placedAt && day(placedAt), money({ amount: total, currency })]
              .filter(Boolean)
              .join(" · ")}{" "}
            <em className="tag">{status}</em>
          </Row>
        ))}
      </div>
      <p className="quiet">These are your latest orders. For another, write to us with its number.</p>
    </>
  );
}
