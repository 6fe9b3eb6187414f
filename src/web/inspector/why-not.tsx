import {
  type Action,
  canSample,
  createRandom,
  explain,
  type Game,
  imagine,
  type MatchRecord,
  type Miss,
  type MissReason,
  replay,
  type Situation,
  unwrap,
} from "knockon";
import { useClient, useMatch, usePlayer } from "knockon/react";
import { type ReactNode, useCallback } from "react";
import { updateAt } from "../match/positions.ts";
import { useLoaded } from "../shell/use-loaded.ts";

const REASONS: Record<MissReason, (event: string) => string> = {
  "not-heard": (event) => `Nothing emitted ${event}.`,
  "other-phase": (event) => `It heard ${event} outside its phases.`,
  "no-reactor": (event) => `It heard ${event}, but had no reactor.`,
  condition: (event) => `It heard ${event}, but its condition did not hold.`,
  gone: () => "Its reactor was gone by the time its turn came.",
  "own-event": (event) => `It emitted that ${event} itself.`,
  "pair-guard": () => "It had already fired for this reactor and source.",
  limit: () => "Its uses were spent.",
  "too-deep": () => "The cascade was at its greatest depth.",
  dropped: () => "The agenda was dropped first, by the match's end or a halt.",
  waiting: () => "It waits behind an open choice.",
};

/** The misses, or why there are none to tell. `guessed` if they come from a sample and not the true match. */
type Findings = { misses: readonly Miss[]; guessed: boolean } | string;

const NO_ACTION = "Choose one of the game's own actions in the log.";

function fromRecord(game: Game, record: MatchRecord, version: number): Findings {
  const { seat, ...action } = record.actions[version - 1];
  const { match } = unwrap(replay(game, { ...record, actions: record.actions.slice(0, version - 1) }));
  const result = explain(game, match, seat, action);
  return result.ok ? { misses: result.value.misses, guessed: false } : NO_ACTION;
}

function fromView(game: Game, before: Situation, seat: number | undefined, action: Action | undefined): Findings {
  if (!canSample(game)) return "This game has secrets and no sample, so this is known once the match is over.";
  if (seat === undefined || !action) return "This action is secret until the match is over.";
  const result = explain(game, imagine(game, before, createRandom("why not")).match, seat, action);
  return result.ok
    ? { misses: result.value.misses, guessed: true }
    : "This cannot be worked out from your view until the match is over.";
}

/** Why each trigger that did not fire in the action on the screen did not. */
export function WhyNot(): ReactNode {
  const { game, version, kind } = useMatch();
  const { client, status } = useClient();
  const { history } = usePlayer();
  const before = updateAt(history, version - 1)?.situation;
  const first = updateAt(history, version)?.steps[0];
  // The true match tells secrets, so it is used only where there are none, or none any longer.
  const open = status === "over" || kind === "replay" || (kind === "local" && !game?.view && !game?.viewEvent);
  const findings = useLoaded(
    useCallback(async (): Promise<Findings> => {
      if (!game) return "This page does not have the game's rules.";
      if (!game.triggers?.length) return "This game has no triggers.";
      if (!before) return NO_ACTION;
      const record = open ? await client.record() : null;
      return record?.ok ? fromRecord(game, record.value, version) : fromView(game, before, first?.seat, first?.action);
    }, [game, client, open, version, before, first]),
  );
  if (findings === undefined) return null;
  if (typeof findings === "string") return <p className="muted">{findings}</p>;
  // What was heard and still missed is the likelier surprise.
  const misses = findings.misses.toSorted(
    (a, b) => Number(a.reason === "not-heard") - Number(b.reason === "not-heard"),
  );
  return (
    <>
      <h2 className="eyebrow">Did not fire in action {version}</h2>
      {misses.length === 0 && <p className="muted">Every trigger fired.</p>}
      <ul className="findings plain-list">
        {[...misses.entries()].map(([key, { trigger, reactor, event, reason }]) => (
          <li key={key}>
            <code>
              <b>{trigger}</b> {reactor}
            </code>
            <span className="muted">{REASONS[reason](event)}</span>
          </li>
        ))}
      </ul>
      {findings.guessed && (
        <p className="notice">Worked out from your view, so chance and secrets may have gone otherwise.</p>
      )}
    </>
  );
}
