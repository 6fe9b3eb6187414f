import type { LoadedBot, LoadedGame } from "knockon/bots/node";

/** Who plays which seat in the terminal, and where the output goes. */
export interface PlaySetup {
  readonly loaded: LoadedGame;
  /** A bot for each seat, or null for the person at the terminal. */
  readonly bots: readonly (LoadedBot | null)[];
  readonly budget: { readonly timeMs: number } | { readonly iterations: number };
  readonly seed: string;
  readonly say: (text: string) => void;
  readonly onAction: () => Promise<void>;
}
