// The Hint button, and the panel that gives its answer. The search is given the viewer's situation and nothing else.
import { canSample, type Game, type Result } from "knockon";
import type { Question } from "knockon/bots";
import { useDraft, useMatch, usePlayer, useSuggestion } from "knockon/react";
import { type ReactNode, useEffect, useState } from "react";
import { useBoard } from "../match/board-context.tsx";
import { Button, IconButton } from "../ui/index.ts";
import { AdviceSteps } from "./advice.tsx";
import { startAdviser } from "./adviser.ts";
import type { Advice } from "./messages.ts";

const HINT_MS = 1000;

interface Asked {
  readonly question: Question;
  readonly version: number;
  /** Null while the worker thinks. */
  readonly answer: Result<Advice> | null;
}

export interface Hint {
  /** Whether this match has hints at all. */
  readonly offered: boolean;
  /** Left out while the viewer has nothing to do. */
  readonly ask: (() => void) | undefined;
  readonly answer: Result<Advice> | "thinking" | null;
  dismiss(): void;
}

export function useHint(): Hint {
  const match = useMatch();
  const { game, mayHint, caughtUp } = match;
  const { board } = useBoard();
  const { offers } = useDraft();
  const { history } = usePlayer();
  const situation = history.at(-1)?.situation;
  const [, suggest] = useSuggestion();
  const [asked, setAsked] = useState<Asked | null>(null);
  const current = mayHint && asked?.question.situation === situation ? asked : null;
  // Where seats act at once, another's action leaves the viewer's decision open, and the hint is worked out afresh.
  if (asked && !current && caughtUp) {
    const { seat, turn } = asked.question.situation;
    const hasActed = history.some(({ version, steps }) => version > asked.version && steps[0]?.seat === seat);
    const isOpen = mayHint && situation?.seat === seat && situation.turn === turn && offers.length > 0;
    setAsked(isOpen && !hasActed ? askedNow() : null);
  }
  const question = current?.question;
  const answer = caughtUp ? current?.answer : null;

  useEffect(() => {
    if (!question || !game) return undefined;
    const stop = new AbortController();
    const adviser = startAdviser({ id: game.id, edition: game.version }, stop.signal);
    void adviser({ type: "hint", question }).then((found) => {
      stop.abort();
      setAsked((now) => (now?.question === question ? { ...now, answer: found } : now));
    });
    return () => stop.abort();
  }, [game, question]);

  useEffect(() => {
    if (!answer?.ok || !answer.value.action) return undefined;
    suggest(answer.value);
    return () => suggest(null);
  }, [answer, suggest]);

  function askedNow(): Asked | null {
    if (!situation) return null;
    const { view, actions } = game as Game;
    const types = offers.map(({ type }) => type);
    // With secrets, only the true match knows what is legal. A form's list may be huge, so it is found from the rules.
    const legal = view && !types.some((type) => actions[type]?.input) ? match.legalActions : [];
    const choices = legal.length > 0 ? { legal } : { types };
    return { question: { situation, ...choices, seed: "hint", timeMs: HINT_MS }, version: match.version, answer: null };
  }

  function ask(): void {
    if (!current || current.answer?.ok === false) setAsked(askedNow());
  }

  return {
    offered: !!mayHint && !!game && canSample(game) && !board.hasHint,
    ask: offers.length > 0 ? ask : undefined,
    answer: answer ?? (current && caughtUp ? "thinking" : null),
    dismiss: () => setAsked(null),
  };
}

export function HintButton({ offered, ask, answer }: Hint): ReactNode {
  const { outcome } = useMatch();
  if (!offered || outcome) return null;
  return (
    <Button className="quiet" icon="bulb" disabled={!ask} aria-busy={answer === "thinking"} onClick={ask}>
      <span className="wide-only">Hint</span>
    </Button>
  );
}

export function HintPanel({ answer, dismiss }: Hint): ReactNode {
  const { view, submit } = useMatch();
  if (!answer) return null;
  const advice = answer !== "thinking" && answer.ok ? answer.value : null;
  const action = advice?.action;
  return (
    <section className="preview hint" aria-label="Hint">
      <div className="hint-text" aria-live="polite">
        <h2 className="eyebrow">Hint</h2>
        {advice ? (
          <AdviceSteps advice={advice} before={view} />
        ) : (
          <p className="muted">
            {answer === "thinking" || answer.ok ? "Thinking…" : `No hint was found. ${answer.error.message}`}
          </p>
        )}
      </div>
      {action && (
        <Button className="primary compact" onClick={() => submit(action)}>
          Play it
        </Button>
      )}
      <IconButton icon="close" label="Close the hint" onClick={dismiss} />
    </section>
  );
}
