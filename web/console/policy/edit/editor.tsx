import { useMutation } from "@tanstack/react-query";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { DraftView } from "../../../../src/studio/editor/draft-view.ts";
import { Button } from "../../ui/button.tsx";
import { Loaded } from "../../ui/states.tsx";
import { toast } from "../../ui/toast.tsx";
import { Diff } from "../diff.tsx";
import { edited, type Studio } from "../studio.ts";
import { Problems } from "./problems.tsx";
import { Rendered } from "./rendered.tsx";
import { RuleForm } from "./rule-form.tsx";
import { Source, showLine } from "./source.tsx";
import { TryBox } from "./try-box.tsx";

const SIDES = ["Read", "Try a request", "Changes"] as const;

export function Editor({ studio }: { studio: Studio }): ReactNode {
  const { source, live, check, checked } = studio;
  const area = useRef<HTMLTextAreaElement>(null);
  const [side, setSide] = useState<(typeof SIDES)[number]>("Read");
  const [formOn, setFormOn] = useState<DraftView>();
  const onShow = (line: number): void => showLine(area.current, line);
  const remove = useMutation({
    mutationFn: (id: string) => edited(source, { type: "remove_rules", ids: [id] }),
    onSuccess(text, id) {
      studio.replace(text);
      toast(`Rule ${id} is out of the draft. Its sentence stays until you change it.`);
    },
    onError: ({ message }) => toast(message, { bad: true }),
  });
  return (
    <div className="editor">
      <div className="pane">
        <div className="pane-head">
          <h2 className="grow">Text</h2>
          <Button icon={SlidersHorizontal} shortcut="r" disabled={!checked?.loads} onClick={() => setFormOn(checked)}>
            Add or change a rule
          </Button>
        </div>
        <Source ref={area} text={source} problems={(checked ?? check.data)?.problems ?? []} onChange={studio.type} />
        <Problems studio={studio} onShow={onShow} />
      </div>
      <div className="pane">
        <div className="pane-head">
          {SIDES.map((each) => (
            <Button key={each} kind="quiet" aria-pressed={each === side} onClick={() => setSide(each)}>
              {each}
            </Button>
          ))}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <div className="pane-body" tabIndex={0}>
          {side === "Read" && (
            <Loaded query={check}>
              {(view) => (
                <Rendered
                  view={view}
                  onShow={onShow}
                  onRemove={checked?.loads && !remove.isPending ? remove.mutate : undefined}
                />
              )}
            </Loaded>
          )}
          <div hidden={side !== "Try a request"}>
            <TryBox studio={studio} />
          </div>
          {side === "Changes" && <Diff before={live.source} after={source} />}
        </div>
      </div>
      {formOn && <RuleForm studio={studio} view={formOn} onClose={() => setFormOn(undefined)} />}
    </div>
  );
}
