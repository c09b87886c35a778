import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { Field, TextArea } from "../../ui/field.tsx";
import { Problem } from "../../ui/notice.tsx";

const MOST_BYTES = 8 * 2 ** 20;

export type Given = { text: string } | { file: string; fileName: string };

/** The bytes go as they are, since the server tells their encoding better than a browser does. */
function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) return reject(new Error(`${file.name} is larger than the limit of 8 MiB.`));
    if (/\.(pdf|docx?|pages|rtf|odt)$/i.test(file.name))
      return reject(new Error(`${file.name} is not text, Markdown or HTML. Open it, and paste its words here.`));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

interface GiveTextProps {
  busy: boolean;
  error: Error | null;
  onGive: (given: Given) => void;
}

export function GiveText({ busy, error, onGive }: GiveTextProps): ReactNode {
  const [text, setText] = useState("");
  const [unreadable, setUnreadable] = useState<Error>();
  function give(given: Given): void {
    setUnreadable(undefined);
    onGive(given);
  }
  return (
    <form
      className="stack narrow"
      onSubmit={(event) => {
        event.preventDefault();
        give({ text });
      }}
    >
      <TextArea
        label="Paste your return policy"
        rows={14}
        placeholder="Copy it from your shop's page, headings and all."
        value={text}
        onChange={setText}
      />
      <Field label="Or choose a file" hint="Plain text, Markdown or a saved web page, in English.">
        {(control) => (
          <input
            {...control}
            type="file"
            accept=".txt,.md,.markdown,.html,.htm,text/*"
            onChange={({ target }) => {
              const [chosen] = target.files ?? [];
              if (chosen) base64Of(chosen).then((file) => give({ file, fileName: chosen.name }), setUnreadable);
              target.value = "";
            }}
          />
        )}
      </Field>
      <Problem error={unreadable ?? error} />
      <div>
        <Button type="submit" kind="primary" icon={ArrowRight} busy={busy} disabled={!text.trim()}>
          Read it
        </Button>
      </div>
    </form>
  );
}
