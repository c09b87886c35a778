import { useMutation } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { AuditEntry, Verification } from "../../../src/ledger/audit-trail.ts";
import { api, path } from "../api/client.ts";
import { usePages } from "../api/queries.ts";
import { useNames } from "../cases/team-names.ts";
import { useSession } from "../shell/session.ts";
import { Button, DownloadLink } from "../ui/button.tsx";
import { SearchField } from "../ui/field.tsx";
import { count } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Paged } from "../ui/paged.tsx";
import { Empty } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";
import { Time } from "../ui/time.tsx";
import { describe } from "./sentences.ts";

function Verified({ result }: { result: Verification }): ReactNode {
  return result.ok ? (
    <Notice tone="good">
      <b>The chain is intact</b> across {count(result.entries, "entry", "entries")}. Its last hash is{" "}
      <code className="written">{result.head}</code>
    </Notice>
  ) : (
    <Notice tone="bad">
      <b>The chain is broken.</b> {result.problem}
    </Notice>
  );
}

function Entries({ entries }: { entries: AuditEntry[] }): ReactNode {
  const nameOf = useNames();
  function happening(entry: AuditEntry): ReactNode {
    const { sentence, remark } = describe(entry, nameOf);
    return (
      <>
        {entry.caseId ? (
          <Link className="row-link plain" href={path`/cases/${entry.caseId}`}>
            {sentence}
          </Link>
        ) : (
          sentence
        )}
        {remark && <p className="muted written">“{remark}”</p>}
      </>
    );
  }
  return (
    <Table
      label="Audit trail"
      rows={entries}
      keyOf={({ seq }) => seq}
      columns={[
        { title: "No.", numeric: true, minor: true, cell: ({ seq }) => <span className="muted">{seq}</span> },
        { title: "What happened", cell: happening },
        { title: "Case", minor: true, cell: ({ caseId }) => <span className="muted mono clip">{caseId}</span> },
        { title: "When", numeric: true, cell: ({ at }) => <Time at={at} /> },
      ]}
    />
  );
}

export function Audit(): ReactNode {
  const { role } = useSession();
  const [caseId, setCaseId] = useState("");
  const verify = useMutation({ mutationFn: () => api.post<Verification>("/v1/audit/verify") });
  return (
    <Page
      title="Audit trail"
      description="Every change, each sealed with the hash of the one before."
      actions={
        <>
          <SearchField label="Case id" onSearch={(text) => setCaseId(text.toUpperCase().slice(0, 60))} />
          {role === "admin" && <DownloadLink href="/v1/audit.jsonl">Export</DownloadLink>}
          <Button kind="primary" icon={ShieldCheck} busy={verify.isPending} onClick={() => verify.mutate()}>
            Verify
          </Button>
        </>
      }
    >
      <Problem error={verify.error} />
      {verify.data && <Verified result={verify.data} />}
      <Paged
        pages={usePages<AuditEntry>("/v1/audit", { caseId })}
        empty={<Empty title="No entries">Give the whole id of a case.</Empty>}
      >
        {(entries) => <Entries entries={entries} />}
      </Paged>
    </Page>
  );
}
