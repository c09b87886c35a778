import { applyPatch, structuredPatch } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Diff } from "./diff.tsx";
import { type Studio, useVersion } from "./studio.ts";

const LONGEST_WAIT_MS = 1000;

function CatchUp({ studio, onClose }: { studio: Studio; onClose: () => void }): ReactNode {
  const { live, source, basedOn } = studio;
  const { data: base, error, isPending } = useVersion(basedOn);
  const merged = useMemo(() => {
    const theirs = base && structuredPatch("", "", base.source, live.source, "", "", { timeout: LONGEST_WAIT_MS });
    return theirs && applyPatch(source, theirs);
  }, [base, live.source, source]);
  function run(): void {
    studio.replace(merged || source, live.version);
    onClose();
  }
  return (
    <Dialog
      wide
      title={`What changed since version ${basedOn}`}
      onClose={onClose}
      submit={{
        label: merged ? "Add to my draft" : "Keep my draft without them",
        danger: !merged,
        disabled: isPending,
        run,
      }}
    >
      <Problem error={error} />
      {base && !merged && (
        <Notice tone="warn">
          These changes overlap yours. If you keep your draft, publishing it undoes them, so copy in any that you want.
        </Notice>
      )}
      {base && <Diff before={base.source} after={live.source} />}
    </Dialog>
  );
}

/** A draft whose starting point is no longer live. Publishing it as it is would undo somebody's work unseen. */
export function Overtaken({ studio }: { studio: Studio }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Notice tone="warn" action={<Button onClick={() => setOpen(true)}>See what changed</Button>}>
        Version {studio.live.version} was published after this draft began. Catch up before you publish.
      </Notice>
      {open && <CatchUp studio={studio} onClose={() => setOpen(false)} />}
    </>
  );
}
