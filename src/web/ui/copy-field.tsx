import { Button } from "knockon/board";
import { type ReactNode, useRef, useState } from "react";

export function CopyField({ text, label }: { text: string; label: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    field.current?.select();
    // Pages that are served over plain HTTP have no clipboard API.
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    setCopied(done || document.execCommand("copy"));
  }
  return (
    <div className="row inline-form">
      <label className="field">
        <span>{label}</span>
        <input className="input" ref={field} readOnly value={text} onFocus={(event) => event.target.select()} />
      </label>
      <Button icon={copied ? "check" : "link"} onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
