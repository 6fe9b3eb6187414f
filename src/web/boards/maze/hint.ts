import type { ActionOf, Situation } from "knockon";
import { useStateFor } from "knockon/board";
import type { MazeState, maze } from "knockon/games";
import { useEffect, useRef } from "react";

export interface Hint {
  readonly action: ActionOf<typeof maze>;
  /** For a shift: the fewest turns to the objective, or null if the search did not get that far. */
  readonly turns: number | null;
}

export type HintState = Hint | "thinking" | "failed" | null;

interface Hints {
  readonly hint: HintState;
  ask(situation: Situation<MazeState>, then: (hint: Hint) => void): void;
  forget(): void;
}

/** Asks for a hint in a worker, since a large board can take seconds. It is dropped when `moment` changes. */
export function useHint(moment: unknown): Hints {
  const [hint, setHint] = useStateFor<HintState>(moment);
  const worker = useRef<Worker>(null);
  useEffect(() => () => worker.current?.terminate(), [moment]);

  function ask(situation: Situation<MazeState>, then: (hint: Hint) => void): void {
    worker.current?.terminate();
    const started = new Worker(new URL("./hint-worker.ts", import.meta.url), { type: "module" });
    worker.current = started;
    started.onerror = () => setHint("failed");
    started.onmessage = ({ data }: MessageEvent<Hint>) => {
      started.terminate();
      setHint(data);
      then(data);
    };
    setHint("thinking");
    started.postMessage(situation);
  }

  function forget(): void {
    worker.current?.terminate();
    setHint(null);
  }

  return { hint, ask, forget };
}
