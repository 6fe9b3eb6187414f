// The step controls under the board, their keys, and a replay's sliders.
import { useMatch, usePlayer } from "knockon/react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { prefer, usePreferences } from "../preferences.ts";
import { Graph } from "../review/graph.tsx";
import { useReview } from "../review/state.tsx";
import { VerdictLine } from "../review/verdict.tsx";
import { IconButton } from "../ui/index.ts";
import { updateAt } from "./positions.ts";

const SPEEDS = [0.5, 1, 2, 4, 8];

/** The step shortcuts are off while the focus is in one of these, which use the same keys. */
const OWN_KEYS = "input, select, textarea, dialog, [role=tablist], .match-stage";

export function Controls({ setPaused }: { setPaused(paused: boolean): void }): ReactNode {
  const { kind } = useMatch();
  const { set, next, back, skip, seek, paused, caughtUp, position, history } = usePlayer();
  const { speed } = usePreferences();
  const atStart = position?.version === history[0].version && position.index === 0;
  const ended = kind === "replay" && caughtUp;

  function toStart(): void {
    set({ paused: true });
    seek(0, 0);
  }
  function toggle(): void {
    if (ended) seek(0, 0);
    setPaused(!ended && !paused);
  }
  // A live match that has been skipped to its newest step goes on from there.
  function toEnd(): void {
    skip();
    if (kind !== "replay") set({ paused: false });
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest(OWN_KEYS)) return;
    const forward = caughtUp ? undefined : next;
    const replayKeys = kind === "replay" && {
      Home: toStart,
      End: toEnd,
      ...(target === document.body && { " ": toggle }),
    };
    const keys: Record<string, (() => void) | undefined> = { ArrowLeft: back, ArrowRight: forward, ...replayKeys };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  const still = paused || ended;
  return (
    <section className="match-controls" aria-label="Step controls">
      {kind === "replay" && <Sliders />}
      <div className="transport" data-repeatable>
        <IconButton icon="first" label="First step" disabled={atStart} onClick={toStart} />
        <IconButton icon="back" label="Previous step" disabled={atStart} onClick={back} />
        <IconButton
          icon={still ? "play" : "pause"}
          label={still ? "Play" : "Pause"}
          className={still ? "primary" : "quiet"}
          onClick={toggle}
        />
        <IconButton icon="forward" label="Next step" disabled={caughtUp} onClick={next} />
        <IconButton icon="last" label="Skip to the end" disabled={caughtUp} onClick={toEnd} />
        <select
          className="input"
          aria-label="Speed"
          value={speed}
          onChange={(event) => prefer({ speed: Number(event.target.value) })}
        >
          {[...new Set([...SPEEDS, speed])].map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}

function Sliders(): ReactNode {
  const { set, seek, position, history } = usePlayer();
  const review = useReview();
  if (!position) return null;
  const length = history.length - 1;
  const reviewed = length > 0 && review && (!review.problem || review.verdicts.size > 0) ? review : null;
  const { version, index } = position;
  const steps = updateAt(history, version)?.steps.length ?? 1;
  function show(version: number, index?: number): void {
    set({ paused: true });
    seek(version, index);
  }
  return (
    <>
      {reviewed && <VerdictLine review={reviewed} />}
      <div className="sliders">
        <Slider
          label="Action"
          value={version}
          min={0}
          max={length}
          onChange={show}
          graph={reviewed && <Graph review={reviewed} length={length} />}
        />
        <Slider label="Step" value={index + 1} min={1} max={steps} onChange={(step) => show(version, step - 1)} />
      </div>
    </>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  /** Drawn in place of its track. */
  graph?: ReactNode;
  onChange(value: number): void;
}

function Slider({ label, graph, onChange, ...range }: SliderProps): ReactNode {
  const input = (
    <input
      type="range"
      aria-label={label}
      {...range}
      disabled={range.min === range.max}
      onChange={(event) => onChange(event.target.valueAsNumber)}
    />
  );
  return (
    <>
      <span aria-hidden="true">{label}</span>
      {graph ? (
        <div className="review-track">
          {graph}
          {input}
        </div>
      ) : (
        input
      )}
      <span aria-hidden="true">
        {range.value} / {range.max}
      </span>
    </>
  );
}
