import { act, type Game, type Match, rulebook, start, unwrap } from "knockon";

interface Unit {
  id: number;
  owner: number;
  name: string;
  hull: number;
  ready: boolean;
  place: { lane: number; slot: number };
  stats: { attack: number; speed: number; shield: number };
  tags: string[];
}

export interface Crowd {
  units: Unit[];
  count: number;
}

export interface CrowdSize {
  /** How many units the state holds. */
  readonly units?: number;
  /** How many of them react to the action, and how long a chain of the game's own trigger follows. */
  readonly reactors?: number;
  readonly chain?: number;
}

const rules = rulebook<Crowd, { type: "ping" } | { type: "link"; left: number }>();

const makeUnit = (id: number): Unit => ({
  id,
  owner: id % 2,
  name: `Unit number ${id}`,
  hull: 5 + (id % 7),
  ready: id % 3 > 0,
  place: { lane: id % 3, slot: id },
  stats: { attack: id % 5, speed: id % 4, shield: id % 2 },
  tags: ["drone", "light"],
});

/** A game that does as little as it can, at any size. Each of its steps changes one field. */
export function crowd({ units = 0, reactors = 0, chain = 0 }: CrowdSize): { game: Game; match: Match<Crowd> } {
  const game = rules.game({
    id: "crowd",
    version: 1,
    seats: { min: 1, max: 1 },
    setup: () => ({ units: Array.from({ length: units }, (_, id) => makeUnit(id)), count: 0 }),
    actions: {
      go: rules.action({
        apply(state, _input, ctx) {
          state.count++;
          if (reactors > 0) ctx.emit({ type: "ping" });
          if (chain > 0) ctx.emit({ type: "link", left: chain });
        },
      }),
    },
    triggers: [
      rules.trigger({
        id: "react",
        on: "ping",
        reactors: () => Array.from({ length: reactors }, (_, id) => ({ id })),
        find: (_state, _event, id) => ({ id: Number(id) }),
        effect: (state) => state.count++,
      }),
      rules.trigger({
        id: "link",
        on: "link",
        guard: "none",
        effect(state, { left }, _reactor, ctx) {
          state.count++;
          if (left > 1) ctx.emit({ type: "link", left: left - 1 });
        },
      }),
    ],
    cascade: { maxDepth: 1e6, maxSteps: 1e6 },
  });
  return { game, match: unwrap(start(game, { seed: "crowd" })).match };
}

const GO = { type: "go", input: null };

/** Takes the game's one action this many times, and gives the last match with all the steps. */
export function playCrowd({ game, match }: ReturnType<typeof crowd>, actions = 1): unknown[] {
  const kept: unknown[] = [];
  for (let now: Match = match; kept.length < actions; ) {
    const played = unwrap(act(game, now, 0, GO));
    kept.push(played);
    now = played.match;
  }
  return kept;
}
