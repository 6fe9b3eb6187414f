import type { Game, MatchRecord } from "knockon";
import { useMatch, usePlayer } from "knockon/react";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { playOn } from "../local/begin.ts";
import { useBoard } from "../match/board-context.tsx";
import { updateAt } from "../match/positions.ts";
import { useAttempt } from "../shell/use-attempt.tsx";
import { Button } from "../ui/index.ts";
import type { Review } from "./state.tsx";

/** Begins a local match from the position on the board, against bots. */
export function PlayOn({ review, record }: { review: Review; record: MatchRecord }): ReactNode {
  const { game, seat: viewer, version } = useMatch();
  const { history } = usePlayer();
  const { seatName } = useBoard();
  const { attempt, busy, failure } = useAttempt();
  const { active = [], eliminated = [], outcome } = updateAt(history, version)?.situation ?? {};
  const own = viewer === null || eliminated.includes(viewer) ? active[0] : viewer;
  const seat = review.showsBetter ? record.actions[version].seat : own;
  const begin = async () => {
    navigate(await playOn(game as Game, { ...record, actions: record.actions.slice(0, version) }, seat));
    return { ok: true, value: null } as const;
  };
  return (
    <>
      <Button icon="bot" disabled={busy || !!outcome} onClick={() => attempt(begin)}>
        Play on from here{outcome ? "" : ` as ${seatName(seat)}`}
      </Button>
      {failure}
    </>
  );
}
