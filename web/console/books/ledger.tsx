import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { LedgerRow } from "../../../src/ledger/books.ts";
import { path } from "../api/client.ts";
import { usePages } from "../api/queries.ts";
import { ActionBadge, providerName } from "../cases/labels.tsx";
import { DownloadLink } from "../ui/button.tsx";
import { money, words } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { Paged } from "../ui/paged.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { Time } from "../ui/time.tsx";

const COLUMNS: Column<LedgerRow>[] = [
  {
    title: "Entry",
    cell: ({ caseId, orderId, type, kind, at }) => (
      <>
        <Link className="row-link" href={path`/cases/${caseId}`}>
          {words(type)}
        </Link>{" "}
        <span className="muted minor">· {kind}</span>
        <p className="muted small phone-only">
          {orderId} · <Time at={at} dateOnly />
        </p>
      </>
    ),
  },
  { title: "Order", minor: true, cell: ({ orderId }) => orderId },
  { title: "Status", cell: ({ status }) => <ActionBadge status={status} /> },
  {
    title: "Through",
    minor: true,
    cell: ({ provider, providerRef }) => (
      <span className="muted">
        {provider && providerName(provider)} {providerRef}
      </span>
    ),
  },
  { title: "Date", minor: true, cell: ({ at }) => <Time at={at} /> },
  {
    title: "Amount",
    numeric: true,
    cell: ({ amount, currency, status }) =>
      status === "cancelled" ? <s className="muted">{money(amount, currency)}</s> : <b>{money(amount, currency)}</b>,
  },
];

export function LedgerTable({ rows, ofOneOrder }: { rows: LedgerRow[]; ofOneOrder?: boolean }): ReactNode {
  const columns = COLUMNS.filter(({ title }) => !ofOneOrder || title !== "Order");
  return <Table label="Ledger" rows={rows} keyOf={({ seq }) => seq} columns={columns} />;
}

export function Ledger(): ReactNode {
  return (
    <Page
      title="Ledger"
      description="Every refund, credit and charge, newest first."
      actions={<DownloadLink href="/v1/ledger.csv">Export</DownloadLink>}
    >
      <Paged
        pages={usePages<LedgerRow>("/v1/ledger")}
        empty={
          <Empty icon={BookOpen} title="Nothing has been paid yet">
            An entry is made when a case is approved.
          </Empty>
        }
      >
        {(rows) => <LedgerTable rows={rows} />}
      </Paged>
    </Page>
  );
}
