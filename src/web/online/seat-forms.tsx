import type { Result } from "knockon";
import type { GameInfo } from "knockon/client";
import { useClient } from "knockon/react";
import { type ReactNode, useRef, useState } from "react";
import { NameField } from "../shell/name-field.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button } from "../ui/index.ts";
import { BotPicker, defaultBot } from "./bot-picker.tsx";
import { type BotChoice, joinOnce, matchPath } from "./server.ts";

export function JoinForm({ id }: { id: string }): ReactNode {
  const { attempt, busy, failure } = useAttempt();
  return (
    <form
      className="row inline-form"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(() => joinOnce(id));
      }}
    >
      <NameField />
      <Button className="primary" type="submit" disabled={busy}>
        Take a seat
      </Button>
      {failure}
    </form>
  );
}

interface BotFormProps {
  about: GameInfo;
  verb: string;
  onChoose(choice: BotChoice): Promise<Result<unknown>>;
}

export function BotForm({ about, verb, onChoose }: BotFormProps): ReactNode {
  const { seats } = useClient();
  const { attempt, busy, failure } = useAttempt();
  const [choice, setChoice] = useState(() => defaultBot(about, seats.length));
  return (
    <div className="row inline-form">
      <BotPicker game={about} seats={seats.length} value={choice} onChange={setChoice} />
      <Button icon="bot" disabled={busy} onClick={() => attempt(() => onChoose(choice))}>
        {verb}
      </Button>
      {failure}
    </div>
  );
}

export function InviteLink({ id, label }: { id: string; label: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const link = location.origin + matchPath(id);
  async function copy(): Promise<void> {
    field.current?.select();
    // Pages that are served over plain HTTP have no clipboard API.
    const done = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    setCopied(done || document.execCommand("copy"));
  }
  return (
    <div className="row inline-form">
      <label className="field">
        <span>{label}</span>
        <input className="input" ref={field} readOnly value={link} onFocus={(event) => event.target.select()} />
      </label>
      <Button icon={copied ? "check" : "link"} onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
