import type { Game } from "knockon";
import type { BoardModule } from "../boards/contract.ts";
import { screenFiles } from "./server-index.ts";

/** A board may export its `game`, and under `--watch` the rules come in any case. */
interface Bundled {
  readonly board?: BoardModule & { readonly game?: Game };
  readonly rules?: Readonly<Record<string, Partial<Game> | null | undefined>>;
}

export interface Authored {
  readonly game: Game | null;
  readonly board: BoardModule | null;
  /** The address of its style sheet. */
  readonly style: string | null;
}

/** What the server has for a game that it serves from a file, or null if it does not. This works in a worker too. */
export async function importAuthored(id: string, version?: number): Promise<Authored | null> {
  const files = await screenFiles(id, version);
  if (!files) return null;
  const { script, style } = files;
  const { knockonModules } = await import("./shared.ts");
  Object.assign(globalThis, { knockonModules });
  // If the board cannot even be loaded, the generic one still plays the game.
  const { board, rules = {} }: Bundled = await import(/* @vite-ignore */ script).catch((error) => {
    reportError(error);
    return {};
  });
  const game = [rules.default, ...Object.values(rules), board?.game].find((value) => value?.id === id && value.actions);
  return { game: (game as Game | undefined) ?? null, board: board ?? null, style };
}
