import type { Game } from "knockon";
import type { Looks } from "knockon/board";
import type { BoardModule } from "../boards/contract.ts";
import { type Edition, screenFiles } from "./server-index.ts";

/** A board or a looks file may export its `game`, and under `--watch` or `--public-rules` the rules come in any case. */
interface Bundled {
  readonly board?: (BoardModule | { readonly default: Looks }) & { readonly game?: Game };
  readonly rules?: Readonly<Record<string, Partial<Game> | null | undefined>>;
}

export interface Authored {
  readonly game: Game | null;
  readonly board: BoardModule | null;
  /** The address of its style sheet. */
  readonly style: string | null;
}

/** What the server has for a game that it serves from a file, or null if it does not. This works in a worker too. */
export async function importAuthored(id: string, version?: Edition): Promise<Authored | null> {
  const files = await screenFiles(id, version);
  if (!files) return null;
  const { script, style, model } = files;
  const { knockonModules } = await import("./shared.ts");
  Object.assign(globalThis, { knockonModules });
  // If the board cannot even be loaded, the table still plays the game.
  const { board, rules = {} }: Bundled = await import(/* @vite-ignore */ script).catch((error) => {
    reportError(error);
    return {};
  });
  const exported = [rules.default, ...Object.values(rules), board?.game];
  const game = exported.find((value): value is Game => value?.id === id && !!value.actions);
  const table = isLooks(board?.default) && knockonModules["knockon/board"].tableFor(board.default);
  return {
    game: game && model ? { ...game, model: () => fetchModel(model) } : (game ?? null),
    board: (board && ({ ...board, ...table } as BoardModule)) ?? null,
    style,
  };
}

/** Less than a clock allows for loading, so that a download which hangs leaves `hard` to play without its model. */
const DOWNLOAD_MS = 20_000;

const fetchModel = async (address: string): Promise<unknown> =>
  (await fetch(address, { signal: AbortSignal.timeout(DOWNLOAD_MS) })).json();

/** A component that `memo` or `lazy` has wrapped is an object too, which React marks. */
const isLooks = (value: unknown): value is Looks =>
  typeof value === "object" && value !== null && !("$$typeof" in value);
