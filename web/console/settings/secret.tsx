import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

export interface Secret {
  title: string;
  description: string;
  value: string;
}

/** A key or a link that the server shows only once. */
export function SecretDialog({ title, description, value, onClose }: Secret & { onClose: () => void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  // A page that is not served over HTTPS has no clipboard, and the selection is left to be copied by hand.
  function copy(): void {
    input.current?.select();
    navigator.clipboard?.writeText(value).then(
      () => setCopied(true),
      () => {},
    );
  }
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <div className="row">
        <input
          ref={input}
          className="mono"
          aria-label={title}
          readOnly
          value={value}
          onFocus={(e) => e.target.select()}
        />
        <Button icon={copied ? Check : Copy} onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </Button>
      </div>
    </Dialog>
  );
}
