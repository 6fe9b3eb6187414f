import type { Result } from "knockon";
import type { GameInfo } from "knockon/client";
import { useClient } from "knockon/react";
import { type ReactNode, useState } from "react";
import { NameField } from "../shell/name-field.tsx";
import { useAttempt } from "../shell/use-attempt.tsx";
import { CopyField } from "../ui/copy-field.tsx";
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
  return <CopyField label={label} text={location.origin + matchPath(id)} />;
}
