import type { Game, GameTypes, Random, Seat, Simulation, Situation } from "knockon";

type TypesOf<G extends Game> = NonNullable<G["~types"]> & GameTypes;

/** All that a bot is given for one decision. It holds nothing that its seat could not know. */
export interface Turn<G extends Game = Game> {
  readonly game: G;
  readonly seat: Seat;
  readonly view: TypesOf<G>["view"];
  /** The view, with what every seat knows of the match: the turn, the phase, who is left. */
  readonly situation: Situation<TypesOf<G>["view"]>;
  /** Never empty. Forms are listed when it is first read, which for a large one is slow and incomplete. */
  readonly legal: TypesOf<G>["action"][];
  /** Only when the bot is asked out of turn, about `anytime` actions: the answer by which it takes none. */
  readonly decline?: TypesOf<G>["action"] | undefined;
  /** The bot's own generator, which has nothing to do with the match's. */
  readonly random: Random;
  /** The budget, where it is in iterations and not in time. */
  readonly iterations: number | null;
  /** The milliseconds left. Under a budget in iterations, each call spends one and gives how many there were. */
  timeLeft(): number;
  /** True once a busy server wants the answer early. `timeLeft` gives 0 then, so this is for bots that do not call it. */
  interrupted?(): boolean;
  /** The best action so far, which is played if no legal answer follows. */
  offer(action: TypesOf<G>["action"]): void;
  /** One match that the seat could be in, as a simulation of its own. Each call guesses the secrets and chance anew. */
  sample(): Simulation<TypesOf<G>["state"], TypesOf<G>["action"]>;
}

/** `Bot<typeof myGame>` types the view and the actions. `Bot` alone is for any game. */
export interface Bot<G extends Game = Game> {
  readonly id: string;
  readonly title?: string;
  /** Whether it can play a game, with that many seats if a number is given. Left out, it plays all. */
  supports?(game: Game, seats?: number): boolean;
  /** Loads what it needs. It is awaited before every decision, outside the budget, so it must remember its work. */
  preload?(game: Game, seats?: number): Promise<unknown>;
  think(turn: Turn<G>): TypesOf<G>["action"] | Promise<TypesOf<G>["action"]>;
}

/** Why a bot's final answer was not played. */
export type FallbackReason = "timeout" | "error" | "illegal" | "no-answer" | "memory" | "exit" | "load";

/** How a turn of thinking ended. The action is always legal, unless the bot declined. */
export interface Decision<A = GameTypes["action"]> {
  readonly action: A;
  /** How long the bot thought, without loading, queueing and the minimum time. */
  readonly ms: number;
  /** null if the action is the bot's final answer. Otherwise it is its last legal offer, or a random one. */
  readonly fallback: FallbackReason | null;
  /** With a fallback: what went wrong, in one line for people. */
  readonly detail?: string;
  /** Set if the bot was asked out of turn and takes no action. `action` must then not be submitted. */
  readonly declined?: true;
}
