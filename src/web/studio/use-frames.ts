import { useEffect, useState } from "react";

const WAVE_MS = 700;
/** A long chain plays faster. */
const LONG_CHAIN_WAVE_MS = 400;

export interface Frames {
  /** How many waves have been shown. */
  readonly frame: number;
  readonly playing: boolean;
  /** Shows a frame, and stays on it. */
  seek(frame: number): void;
  /** Plays a chain from its start. */
  play(): void;
}

/** Which moment of a chain of `waves` is on show. At rest that is its end, however long an edit makes it. */
export function useFrames(waves: number): Frames {
  const [at, setAt] = useState({ frame: Number.POSITIVE_INFINITY, playing: false });
  useEffect(() => {
    if (!at.playing) return undefined;
    const isLast = at.frame + 1 >= waves;
    const next = isLast ? { frame: Number.POSITIVE_INFINITY, playing: false } : { frame: at.frame + 1, playing: true };
    const timer = setTimeout(() => setAt(next), waves > 4 ? LONG_CHAIN_WAVE_MS : WAVE_MS);
    return () => clearTimeout(timer);
  }, [at, waves]);
  return {
    frame: Math.min(at.frame, waves),
    playing: at.playing && waves > 0,
    seek: (frame) => setAt({ frame: frame >= waves ? Number.POSITIVE_INFINITY : frame, playing: false }),
    play() {
      const playing = document.documentElement.dataset.motion !== "reduced";
      setAt({ frame: playing ? 0 : Number.POSITIVE_INFINITY, playing });
    },
  };
}
