import type { Position, Update } from "knockon/client";
import { useMatch, usePlayer } from "knockon/react";
import { memo, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import { useReview } from "../review/state.tsx";
import { Button } from "../ui/index.ts";
import { listOf } from "../words.ts";
import { useBoard } from "./board-context.tsx";
import { causeBeforeChoice } from "./causes.ts";
import { stepBefore, updateAt } from "./positions.ts";
import { StepTree } from "./tree.tsx";

/** How many actions on either side of the present one are listed until more are asked for. */
const WINDOW = 150;

const isAfter = (a: Position, b: Position): boolean => (a.version - b.version || a.index - b.index) > 0;

/** The furthest step that has been on the screen. The log lists steps up to it, even while an earlier one is shown. */
export function useReached(): Position {
  const { kind } = useMatch();
  const {
    history: [first],
    position: shown,
  } = usePlayer();
  const position = shown as Position;
  const [reached, setReached] = useState({ ...position, first });
  // Another first update means another history: a new viewer's, or that of reloaded rules.
  if (first !== reached.first || isAfter(position, reached)) setReached({ ...position, first });
  return kind === "replay" ? { version: Number.POSITIVE_INFINITY, index: 0 } : reached;
}

export function Log({ reached }: { reached: Position }): ReactNode {
  const { history, seek, set, ...player } = usePlayer();
  const position = player.position as Position;
  const { game } = useMatch();
  const { describeStep } = useBoard();
  const verdicts = useReview()?.verdicts;
  const [span, setSpan] = useState(WINDOW);
  const box = useRef<HTMLDivElement>(null);

  // scrollIntoView would move the page too, and on a phone take the board out of sight.
  useLayoutEffect(() => {
    const list = box.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      const frame = list.getBoundingClientRect();
      const line = list.querySelector("[aria-current]")?.getBoundingClientRect();
      if (line) list.scrollBy(0, Math.max(0, line.bottom + 8 - frame.bottom) + Math.min(0, line.top - 8 - frame.top));
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, [position.version, position.index]);

  const show = useCallback(
    (version: number, index: number) => {
      set({ paused: true });
      seek(version, index);
    },
    [set, seek],
  );

  // A ref, so that the entries are not rendered again with each new action: what came before them never changes.
  const latest = useRef(history);
  latest.current = history;
  const earlierCause = useCallback(
    (version: number, index: number) => {
      const at = game && causeBeforeChoice(game, latest.current, { version, index });
      const update = at && updateAt(latest.current, at.version);
      if (!at || !update) return undefined;
      return describeStep(update.steps[at.index], stepBefore(latest.current, at)?.stateAfter, update).replace(
        / \(.*\)$/,
        "",
      );
    },
    [game, describeStep],
  );

  const known = history.filter(({ version }) => version <= reached.version);
  const listed = known.filter(({ version }) => Math.abs(version - position.version) <= span);
  return (
    <div className="log scroller" ref={box}>
      {listed.length < known.length && (
        <Button className="quiet compact" onClick={() => setSpan(span + WINDOW)}>
          Show more
        </Button>
      )}
      <ol className="plain-list" aria-label="Steps">
        {listed.map((update) => (
          <Entry
            key={update.version}
            update={update}
            before={stepBefore(history, { version: update.version, index: 0 })?.stateAfter}
            length={update.version === reached.version ? reached.index + 1 : update.steps.length}
            current={update.version === position.version ? position.index : undefined}
            grade={verdicts?.get(update.version)?.grade}
            onPick={show}
            earlierCause={earlierCause}
          />
        ))}
      </ol>
    </div>
  );
}

interface EntryProps {
  update: Update;
  before: unknown;
  length: number;
  current: number | undefined;
  grade: string | null | undefined;
  onPick(version: number, index: number): void;
  earlierCause(version: number, index: number): string | undefined;
}

const Entry = memo(({ update, before, length, current, grade, onPick, earlierCause }: EntryProps) => {
  const { version, steps } = update;
  const left = useBoard().departures.filter((departure) => departure.version === version);
  const seat = steps[0]?.seat;
  return (
    <li className="entry" data-grade={grade ?? undefined} data-seat={seat === undefined ? undefined : seat % 8}>
      <span className="entry-number">{version || ""}</span>
      <StepTree
        steps={steps.slice(0, length)}
        before={before}
        current={current}
        origin={update}
        earlierCause={(index) => earlierCause(version, index)}
        onPick={(index) => onPick(version, index)}
      />
      {left.length > 0 && <p className="entry-note">{listOf(left.map(({ name }) => name))} left the match</p>}
    </li>
  );
});
