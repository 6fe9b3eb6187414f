import { createRequire } from "node:module";
import { type Context, start, unwrap } from "knockon";
import type { ConnectFourState, connectFour as shipped } from "knockon/games";

/** Loads a package from the peer's own folder, which nothing else installs. */
export const requirePeer: NodeJS.Require = createRequire(new URL("../../peer/package.json", import.meta.url));

export interface PeerState extends ConnectFourState {
  winners: readonly number[] | null;
}

interface PeerTurn {
  G: PeerState;
  ctx: { currentPlayer: string; turn: number };
}

export type PlainContext = Pick<Context, "seat" | "turn" | "emit" | "endTurn" | "endGame">;

export interface PlainRules {
  choices(state: ConnectFourState): number[];
  apply(state: ConnectFourState, column: number, ctx: PlainContext): void;
}

/**
 * The tutorial's Connect Four, from a new instance of its module. Contestants that shared one
 * would teach the compiler each other's objects, and slow each other down.
 */
async function tutorialGame(instance: string): Promise<typeof shipped> {
  const url = new URL(`connect-four/classic.js?${instance}`, import.meta.resolve("knockon/games"));
  return (await import(url.href)).connectFour;
}

/** What Knockon plays against the peer. The shipped game has quicker rules, so it would not compare like with like. */
export const connectFour: typeof shipped = await tutorialGame("knockon");

export const plainRules = async (instance: string): Promise<PlainRules> =>
  (await tutorialGame(instance)).actions.drop as unknown as PlainRules;

const rules = await plainRules("peer");
const ignore = (): void => {};

/** The same rules as a boardgame.io game, with undo off. */
export const peerGame = {
  name: "connect-four",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: (): PeerState => ({ ...unwrap(start(connectFour, { seed: "peer" })).match.state, winners: null }),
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
