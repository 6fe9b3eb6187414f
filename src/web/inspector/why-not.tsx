// The inspector's "Why not": plays the action on the screen again through `explain`, and lists each miss.
import {
  type Action,
  canSample,
  createRandom,
  type Explained,
  explain,
  type Game,
  imagine,
  type MatchRecord,
  type Miss,
  type MissPlace,
  type MissReason,
  replay,
  type Situation,
  type Step,
  unwrap,
} from "knockon";
import type { MatchClient } from "knockon/client";
import { useClient, useMatch, usePlayer } from "knockon/react";
import { type ReactNode, useCallback } from "react";
import { askWatcher, firstIndex } from "../authored/server-index.ts";
import { useBoard } from "../match/board-context.tsx";
import { updateAt } from "../match/positions.ts";
import { plainWording } from "../match/wording.ts";
import { useLoaded } from "../shell/use-loaded.ts";
import { brief, listOf } from "../words.ts";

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

/** The action explained, or why it cannot be. `guessed` if that was done on a sample and not the true match. */
type Findings = { explained: Explained; guessed: boolean } | string;

const NO_ACTION = "Choose one of the game's own actions in the log.";

/** The record, which tells every secret: where there are none, or none any longer, or the author is watching. */
async function trueRecord(client: MatchClient, isOver: boolean): Promise<MatchRecord | null> {
  const { kind, game } = client;
  const { info } = client.get();
  const isWatched = Object.hasOwn((await firstIndex())?.watch?.rules ?? {}, game?.id ?? "");
  if (isWatched && info)
    return (await askWatcher<{ record: MatchRecord }>("record", { match: info.id })).record ?? null;
  const open = isOver || kind === "replay" || (kind === "local" && (isWatched || !(game?.view || game?.viewEvent)));
  const record = open ? await client.record() : null;
  return record?.ok ? record.value : null;
}

function fromRecord(game: Game, record: MatchRecord, version: number): Findings {
  const { seat, type, input } = record.actions[version - 1];
  const { match } = unwrap(replay(game, { ...record, actions: record.actions.slice(0, version - 1) }));
  const result = explain(game, match, seat, { type, input });
  return result.ok ? { explained: result.value, guessed: false } : NO_ACTION;
}

function fromView(game: Game, before: Situation, seat: number | undefined, action: Action | undefined): Findings {
  if (!canSample(game)) return "This game has secrets and no sample, so this is known once the match is over.";
  if (seat === undefined || !action) return "This action is secret until the match is over.";
  const result = explain(game, imagine(game, before, createRandom("why not")).match, seat, action);
  return result.ok
    ? { explained: result.value, guessed: true }
    : "This cannot be worked out from your view until the match is over.";
}

/** Why each trigger that did not fire in the action on the screen did not. */
export function WhyNot(): ReactNode {
  const { game, version } = useMatch();
  const { client, status } = useClient();
  const { history } = usePlayer();
  const before = updateAt(history, version - 1)?.situation;
  const first = updateAt(history, version)?.steps[0];
  const findings = useLoaded(
    useCallback(async (): Promise<Findings> => {
      if (!game) return "This page does not have the game's rules.";
      if (!game.triggers?.length) return "This game has no triggers.";
      if (!before) return NO_ACTION;
      const record = await trueRecord(client, status === "over");
      return record ? fromRecord(game, record, version) : fromView(game, before, first?.seat, first?.action);
    }, [game, client, status, version, before, first]),
  );
  if (findings === undefined) return null;
  if (typeof findings === "string") return <p className="muted">{findings}</p>;
  const { misses, places = [], steps } = findings.explained;
  const triggers = [...new Set(misses.map(({ trigger }) => trigger))].map((id) => ({
    id,
    missed: misses.flatMap((miss, index) => (miss.trigger === id ? [{ ...miss, place: places[index] }] : [])),
  }));
  // A trigger that heard its event and still did not fire is the more likely to surprise, so it comes first.
  triggers.sort((a, b) => Number(a.missed[0].reason === "not-heard") - Number(b.missed[0].reason === "not-heard"));
  return (
    <>
      <h2 className="eyebrow">Misses in action {version}</h2>
      {misses.length === 0 && <p className="muted">Every trigger fired.</p>}
      <ul className="findings plain-list">
        {triggers.map(({ id, missed }) => (
          <TriggerMisses key={id} id={id} missed={missed} steps={steps} />
        ))}
      </ul>
      {findings.guessed && (
        <p className="notice">Worked out from your view, so chance and secrets may have gone otherwise.</p>
      )}
    </>
  );
}

interface TriggerMissesProps {
  readonly id: string;
  readonly missed: readonly (Miss & { readonly place: MissPlace })[];
  readonly steps: readonly Step<unknown, unknown>[];
}

function TriggerMisses({ id, missed, steps }: TriggerMissesProps): ReactNode {
  const { seatName } = useBoard();
  const fired = steps.flatMap(({ trigger }, index) => (trigger === id ? [String(index + 1)] : []));
  return (
    <li>
      <span>
        <code>
          <b>{id}</b>
        </code>{" "}
        {fired.length === 0 ? "did not fire" : `fired in step${fired.length > 1 ? "s" : ""} ${listOf(fired)}`}
      </span>
      {[...missed.entries()].map(([key, { reactor, event, reason, place }]) => {
        const { type, ...fields } = place.event ?? {};
        return (
          <p key={key} className="miss">
            {place.step !== null && (
              <span>
                Step {place.step + 1}, {plainWording(steps[place.step] as Step, seatName)}.{" "}
              </span>
            )}
            {place.event && (
              <code>
                {event} {brief(fields, 240)}{" "}
              </code>
            )}
            <span className="muted">
              {reactor !== null && `For ${reactor}: `}
              {REASONS[reason](event)}
            </span>
          </p>
        );
      })}
    </li>
  );
}
