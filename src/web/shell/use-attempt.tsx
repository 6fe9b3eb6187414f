import type { Result } from "knockon";
import { type ReactNode, useRef, useState } from "react";
import { describeFailure } from "../words.ts";
import { guardAgainstRepeat } from "./repeat-guard.ts";

interface Attempts {
  /** Does nothing while an earlier attempt is unsettled, so a double click acts once. */
  attempt(work: () => Promise<Result<unknown>> | undefined): Promise<void>;
  busy: boolean;
  /** A notice of why the last attempt was refused, if it was. */
  failure: ReactNode;
  /** The text of that notice. */
  message: string | null;
}

export function useAttempt(): Attempts {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [message, setMessage] = useState<string | null>(null);
  const attempt: Attempts["attempt"] = async (work) => {
    if (running.current) return;
    running.current = true;
    guardAgainstRepeat();
    setBusy(true);
    try {
      const result = await work();
      setMessage(result?.ok === false ? describeFailure(result.error) : null);
    } catch (error) {
      setMessage((error as Error).message);
    }
    running.current = false;
    setBusy(false);
  };
  const failure = message && (
    <p className="notice bad" role="alert">
      {message}
    </p>
  );
  return { attempt, busy, failure, message };
}
