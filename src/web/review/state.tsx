// A replay's review: the verdicts so far, and the one in view. A worker judges one action at a time, always the nearest
// to the one in view, and ends with the page.
import type { MatchRecord } from "knockon";
import { useMatch, usePlayer, useSuggestion } from "knockon/react";
import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from "react";
import { updateAt } from "../match/positions.ts";
import { startAdviser } from "./adviser.ts";
import type { Rules, Verdict } from "./messages.ts";

/** What a review is made from, or why there is none. A record holds every secret, so only its owners get one. */
export type ReviewSource = { readonly record: MatchRecord; readonly rules: Rules } | { readonly refusal: string };

export interface Review {
  readonly record: MatchRecord | null;
  /** Why there is no review, or why it has stopped. */
  readonly problem: string | null;
  /** By version, which counts actions from 1. Those still to be judged are missing. */
  readonly verdicts: ReadonlyMap<number, Verdict>;
  /** The version of the action in view. */
  readonly version: number;
  /** Whether the board shows the position before that action, with the better one marked. */
  readonly showsBetter: boolean;
  showBetter(version: number): void;
  showPlayed(version: number): void;
}

const Context = createContext<Review | null>(null);

/** Null outside a replay. */
export const useReview = (): Review | null => useContext(Context);

function useVerdicts(source: ReviewSource, inView: number): Pick<Review, "verdicts" | "problem"> {
  const [verdicts, setVerdicts] = useState<ReadonlyMap<number, Verdict>>(new Map());
  const [problem, setProblem] = useState("refusal" in source ? source.refusal : null);
  const wanted = useRef(inView);
  wanted.current = inView;
  useEffect(() => {
    if ("refusal" in source) return undefined;
    const { record, rules } = source;
    const stop = new AbortController();
    const adviser = startAdviser(rules, stop.signal);
    async function judgeAll(): Promise<string | null> {
      const opened = await adviser({ type: "open", record });
      if (!opened.ok) return opened.error.message;
      const left = new Set(record.actions.map((_, index) => index + 1));
      const distance = (version: number): number => Math.abs(version - wanted.current);
      while (left.size > 0) {
        const next = [...left].reduce((near, other) => (distance(other) < distance(near) ? other : near));
        left.delete(next);
        const verdict = await adviser({ type: "judge", index: next - 1 });
        if (!verdict.ok) return verdict.error.message;
        setVerdicts((known) => new Map(known).set(next, verdict.value));
      }
      return null;
    }
    void judgeAll().then((failure) => {
      stop.abort();
      setProblem(failure);
    });
    return () => stop.abort();
  }, [source]);
  return { verdicts, problem };
}

export function ReviewProvider({ source, children }: { source: ReviewSource; children: ReactNode }): ReactNode {
  const { game, seat, viewAs, version: shown } = useMatch();
  const { set, seek, history, position } = usePlayer();
  const [, suggest] = useSuggestion();
  const [pinned, pin] = useState<number | null>(null);
  const hasSecrets = !!(game?.view || game?.viewEvent);
  const isAtEnd = position?.index === (updateAt(history, shown)?.steps.length ?? 0) - 1;
  const showsBetter = pinned === shown + 1 && isAtEnd;
  if (pinned !== null && !showsBetter) pin(null);
  const version = showsBetter ? shown + 1 : shown;
  const { verdicts, problem } = useVerdicts(source, version);

  const better = showsBetter ? verdicts.get(version)?.better : null;
  useEffect(() => {
    // Its preview is of one seat's view, and would not fit the board of another.
    if (!better?.action || (hasSecrets && better.seat !== seat)) return undefined;
    suggest(better);
    return () => suggest(null);
  }, [better, hasSecrets, seat, suggest]);

  function showPlayed(played: number): void {
    set({ paused: true });
    seek(played);
    pin(null);
  }
  function showBetter(played: number): void {
    const actor = verdicts.get(played)?.seat;
    if (hasSecrets && actor !== undefined && actor !== seat) viewAs(actor);
    showPlayed(played - 1);
    pin(played);
  }

  const record = "record" in source ? source.record : null;
  const review = { record, problem, verdicts, version, showsBetter, showBetter, showPlayed };
  return <Context value={review}>{children}</Context>;
}
