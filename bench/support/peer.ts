import { createRequire } from "node:module";
import type { Context } from "knockon";
import { type ConnectFourState, connectFour } from "knockon/games";

/** Loads a package from the peer's own folder, which nothing else installs. */
export const requirePeer: NodeJS.Require = createRequire(new URL("../../peer/package.json", import.meta.url));

export interface PeerState extends ConnectFourState {
  winners: readonly number[] | null;
}

interface PeerTurn {
  G: PeerState;
  ctx: { currentPlayer: string; turn: number };
}

/** Connect Four's own functions, for contestants that run them without the engine. */
export const plainRules = {
  setup: (): ConnectFourState => connectFour.setup({ options: { columns: 7, rows: 6 } } as never),
  choices: connectFour.actions.drop.choices as (state: ConnectFourState) => number[],
  apply: connectFour.actions.drop.apply as (state: ConnectFourState, column: number, ctx: PlainContext) => void,
};

export type PlainContext = Pick<Context, "seat" | "turn" | "emit" | "endTurn" | "endGame">;

const ignore = (): void => {};

// The peer runs a second instance of the rules' module. Sharing one would teach the compiler about
// its proxies, and slow the rules down for the other contestants.
const own = new URL("connect-four/index.js?peer", import.meta.resolve("knockon/games"));
const rules = ((await import(own.href)) as { connectFour: typeof connectFour }).connectFour.actions
  .drop as unknown as typeof plainRules;

/** The same rules as a boardgame.io game, with undo off. */
export const peerGame = {
  name: "connect-four",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: (): PeerState => ({ ...plainRules.setup(), winners: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, ctx }: PeerTurn, column: number): string | undefined {
      if (!(G.heights[column] < G.rows)) return "INVALID_MOVE";
      rules.apply(G, column, {
        seat: Number(ctx.currentPlayer),
        turn: ctx.turn,
        emit: ignore,
        endTurn: ignore,
        endGame({ winners }) {
          G.winners = winners;
        },
      });
      return undefined;
    },
  },
  endIf({ G }: PeerTurn): { winner: string } | { draw: true } | undefined {
    if (G.winners === null) return undefined;
    return G.winners.length > 0 ? { winner: String(G.winners[0]) } : { draw: true };
  },
  ai: {
    enumerate: (G: PeerState): { move: string; args: number[] }[] =>
      rules.choices(G).map((column) => ({ move: "drop", args: [column] })),
  },
};
