import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ImportPreview } from "../../../src/http/routes/imports.ts";
import type { ImportCounts } from "../../../src/ledger/upsert-records.ts";
import { api, withQuery } from "../api/client.ts";
import { useChange } from "../api/queries.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Field, Select, TextArea } from "../ui/field.tsx";
import { count, money } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Facts } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { OrderTable } from "./order-parts.tsx";

const LARGEST_MB = 32;

type Preview = ImportPreview & { warnings: string[] };

interface Upload {
  file?: File;
  dateOrder: string;
  columns: string;
}

async function send<Reply>(route: string, { file, dateOrder, columns }: Upload): Promise<Reply> {
  // A server that stops reading part way leaves the browser with a broken connection and no reason.
  if (file && file.size > LARGEST_MB * 2 ** 20)
    throw new Error(`${file.name} is over ${LARGEST_MB} MB. Import it with "redress import" instead.`);
  return api.post(withQuery(route, { name: file?.name.slice(-200), dateOrder, columns: columns.trim() }), file);
}

function Found({
  preview: { orders, customers, products, subscriptions, totals, firstOrders, warnings },
}: {
  preview: Preview;
}): ReactNode {
  return (
    <>
      <Facts
        figures
        facts={{
          Orders: orders.toLocaleString(),
          Customers: customers.toLocaleString(),
          Products: products > 0 && products.toLocaleString(),
          Subscriptions: subscriptions > 0 && subscriptions.toLocaleString(),
          Worth: totals.map(({ amount, currency }) => money(amount, currency)).join(", "),
        }}
      />
      {[...new Set(warnings)].map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {firstOrders.length > 0 && <OrderTable orders={firstOrders} stored={false} />}
      <p className="muted">Nothing is stored yet. Check the dates and totals against your shop.</p>
    </>
  );
}

export function ImportOrders({ onClose }: { onClose: () => void }): ReactNode {
  const [upload, setUpload] = useState<Upload>({ dateOrder: "", columns: "" });
  const preview = useMutation({ mutationFn: (next: Upload) => send<Preview>("/v1/imports/preview", next) });
  const store = useChange(
    () => send<ImportCounts>("/v1/imports", upload),
    ({ orders, changed }) => {
      toast(`Imported ${count(orders, "order")}. ${count(changed, "record was", "records were")} new or changed.`);
      onClose();
    },
  );
  function edit(fields: Partial<Upload>): void {
    const next = { ...upload, ...fields };
    setUpload(next);
    store.reset();
    if (fields.file) preview.mutate(next);
    else preview.reset();
  }
  return (
    <Dialog
      wide
      title="Import orders"
      description="A CSV file, a Shopify or WooCommerce export, or a shop file. It is imported whole or not at all."
      submit={
        preview.data
          ? { label: "Import", run: store.mutate }
          : { label: "Preview", run: () => preview.mutate(upload), disabled: !upload.file }
      }
      change={preview.data ? store : preview}
      onClose={onClose}
    >
      <Field label="File">
        {(control) => <input {...control} type="file" onChange={(e) => edit({ file: e.target.files?.[0] })} />}
      </Field>
      <details>
        <summary>Dates and column names</summary>
        <div className="fields">
          <Select<string>
            label="A date such as 03/04/2026 is"
            options={{ "": "As the file shows", dmy: "Day first", mdy: "Month first" }}
            value={upload.dateOrder}
            onChange={(dateOrder) => edit({ dateOrder })}
          />
          <TextArea
            label="Columns, one a line"
            placeholder="FIELD=Your heading"
            value={upload.columns}
            onChange={(columns) => edit({ columns })}
          />
        </div>
      </details>
      {preview.data && <Found preview={preview.data} />}
    </Dialog>
  );
}
