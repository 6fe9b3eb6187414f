// Decides how fast a live match's steps play, and when a paused screen goes on.
import { useClient, usePlayer } from "knockon/react";
import { useEffect, useMemo, useState } from "react";
import { usePreferences } from "../preferences.ts";

/** About how long a step takes at speed 1, with its animation. */
const STEP_MS = 900;
/** The share of the viewer's time that watching steps may use up, and the least that they are given. */
const SHARE_OF_CLOCK = 0.02;
const MIN_BUDGET_MS = 300;

/** What was left on the viewer's clock or deadline when it began to run, or null while neither runs. */
export function useOwnTime(): number | null {
  const { seat, clocks, deadlines = [] } = useClient();
  const own = [seat === null ? undefined : clocks?.[seat], deadlines.find((deadline) => deadline.seat === seat)];
  const running = own.flatMap((time) => (time && time.since !== null ? time.leftMs : []));
  return running.length > 0 ? Math.min(...running) : null;
}

/** Keeps the player's settings up to date, and gives the function for the Pause button. */
export function usePlayback(): (paused: boolean) => void {
  const { client } = useClient();
  const { set, paused, caughtUp, history, position } = usePlayer();
  const { speed, reducedMotion } = usePreferences();
  const ownTime = useOwnTime();

  // The board takes no move until the last step has been shown, so steps hurry while the viewer's time runs.
  const hurried = useMemo(() => {
    if (ownTime === null || !position) return 0;
    const steps = history.filter(({ version }) => version >= position.version).flatMap(({ steps }) => steps);
    return ((steps.length - position.index - 1) * STEP_MS) / Math.max(MIN_BUDGET_MS, ownTime * SHARE_OF_CLOCK);
  }, [ownTime, history]);
  useEffect(
    () => set({ speed: caughtUp || paused ? speed : Math.max(speed, hurried), reducedMotion }),
    [set, speed, hurried, caughtUp, paused, reducedMotion],
  );

  // Looking back pauses too, but only the Pause button holds a live match at its newest step.
  const [held, setHeld] = useState(false);
  if (held && !paused) setHeld(false);
  useEffect(() => {
    if (paused && caughtUp && !held && client.kind !== "replay") set({ paused: false });
  }, [set, paused, caughtUp, held, client]);
  return (paused) => {
    set({ paused });
    setHeld(paused);
  };
}
