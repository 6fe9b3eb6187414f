export const HUMAN = "human";

export interface LocalSetup {
  readonly game: string;
  /** For each seat, "human" or a bot's id. A bot's own time may follow, as in the arena: "mcts@250ms". */
  readonly seats: readonly string[];
  readonly options?: unknown;
  readonly seed?: string;
  /** The time for a move of each bot that states none. */
  readonly timeMs?: number;
}

/** The address that starts a match in this browser. */
export function localUrl({ game, seats, options, seed, timeMs }: LocalSetup): string {
  const query = new URLSearchParams({ seats: seats.join(",") });
  if (seed !== undefined) query.set("seed", seed);
  if (timeMs !== undefined) query.set("time", String(timeMs));
  if (options !== undefined) query.set("options", JSON.stringify(options));
  return `/local/${encodeURIComponent(game)}?${query}`;
}
