import { CircleAlert, CirclePause, FlaskConical, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Button } from "../../ui/button.tsx";
import { count } from "../../ui/format.ts";
import { Empty, Failed, Loading } from "../../ui/states.tsx";
import type { Studio } from "../studio.ts";
import { Report } from "./report.tsx";
import type { BacktestRun } from "./use-backtest.ts";

const TO_EDITOR = (
  <Link className="button plain" href="/policy">
    Go to the editor
  </Link>
);

export function Backtest({ studio, run }: { studio: Studio; run: BacktestRun }): ReactNode {
  const { isDraft, checked, check } = studio;
  const { report, error, running, progress } = run;
  if (!isDraft)
    return (
      <Empty icon={FlaskConical} title="See what a change costs before it goes live" action={TO_EDITOR}>
        Change the policy, and your past cases are decided again here under the draft. Nothing is paid or sent.
      </Empty>
    );
  if (check.error) return <Failed error={check.error} retry={check.refetch} />;
  if (!checked) return <Loading />;
  if (!checked.loads)
    return (
      <Empty icon={CircleAlert} title="The draft cannot be run" action={TO_EDITOR}>
        Mend its errors first.
      </Empty>
    );
  if (running)
    return (
      <div className="empty running">
        <p className="strong">Deciding past cases under the draft</p>
        <progress aria-label="Backtest" value={progress?.done} max={progress?.total || 1} />
        <p className="muted">
          {progress ? `${progress.done.toLocaleString()} of ${count(progress.total, "case")}` : "Starting…"}
        </p>
        <Button onClick={run.stop}>Stop</Button>
      </div>
    );
  if (error) return <Failed error={error} retry={run.start} />;
  if (!report)
    return (
      <Empty
        icon={CirclePause}
        title="The backtest was stopped"
        action={<Button onClick={run.start}>Run again</Button>}
      />
    );
  if (report.cases === 0)
    return (
      <Empty icon={Inbox} title="There are no past cases yet" action={TO_EDITOR}>
        Until there are, try some requests in the editor.
      </Empty>
    );
  return <Report report={report} studio={studio} onRunAgain={run.start} />;
}
