import {
  type Advanced,
  advance,
  explain,
  type Game,
  type GameTypes,
  KnockonError,
  legalActions,
  type Match,
  type Miss,
  type RESIGN,
  type Result,
  type Seat,
  type Step,
  start,
  type UNDO,
  unwrap,
  viewFor,
} from "knockon";
import { checkTree, copy, equal, findIdleAgain, type LiveMatch, withState } from "../core/internal.ts";
import { strict } from "./strict.ts";
import { describeStep, printSteps } from "./tree.ts";

export interface ScenarioOptions<T extends GameTypes = GameTypes> {
  readonly seats?: number;
  readonly seed?: string;
  readonly options?: T["options"];
  /** Fields to set in the opening state, or a function that changes it. */
  readonly state?: Partial<T["state"]> | ((state: T["state"]) => void);
  /** Whose turn it is, and in which phase. */
  readonly current?: Seat;
  readonly phase?: string;
}

type AnyAction<T extends GameTypes> = T["action"] | typeof RESIGN | typeof UNDO;

/** A match for a test, in strict mode. Each method is for `match.active[0]` unless given a seat. */
export interface Scenario<T extends GameTypes = GameTypes> {
  readonly match: Match<T["state"]>;
  readonly state: T["state"];
  /** The steps of the last action, and the same in a line each and as a tree. */
  readonly steps: readonly Step<T["state"], T["event"]>[];
  readonly labels: string[];
  readonly tree: string;
  /** The events of the last action's steps, in order. */
  readonly events: T["event"][];
  /** Takes an action, or throws its refusal. */
  play(action: AnyAction<T>, seat?: Seat): Scenario<T>;
  /** What `play` would give, without taking the action. */
  attempt(action: AnyAction<T>, seat?: Seat): Result<Advanced<T["state"], T["event"]>>;
  /** Why triggers would not fire on this action. */
  misses(action: T["action"], seat?: Seat): readonly Miss[];
  legalActions(seat?: Seat): T["action"][];
  view(seat: Seat | null): T["view"];
  /** Changes the state directly. */
  arrange(change: (state: T["state"]) => void): Scenario<T>;
  /** Throws, showing the tree, unless `labels` are these. */
  expectSteps(...labels: string[]): Scenario<T>;
}

export function scenario<T extends GameTypes>(rules: Game<T>, given: ScenarioOptions<NoInfer<T>> = {}): Scenario<T> {
  const game = strict(rules);
  const { seats, seed = "scenario", options, state, current, phase } = given;
  let now: Advanced<T["state"], T["event"]> = unwrap(start(game, { seats, seed, options }));
  const change = (fields: Partial<Match<T["state"]>>): void => {
    const changed = { ...now.match, ...fields } as LiveMatch;
    const match = withState(changed, changed.state);
    if (fields.active) delete match.engine.idle;
    findIdleAgain(game, match, "all");
    now = { match, steps: now.steps };
  };
  const first = (): Seat => now.match.active[0] ?? 0;

  const self: Scenario<T> = {
    get match() {
      return now.match;
    },
    get state() {
      return now.match.state;
    },
    get steps() {
      return now.steps;
    },
    get labels() {
      return now.steps.map(describeStep);
    },
    get tree() {
      return printSteps(now.steps);
    },
    get events() {
      return now.steps.flatMap(({ events }) => events);
    },
    attempt(action, seat = first()) {
      // Strict mode knows a constant by meeting it twice, and hidden randomness by two different results.
      const once = advance(game, now, seat, action);
      const twice = once.ok ? advance(game, now, seat, action) : once;
      if (!twice.ok || equal(once, twice)) return twice;
      throw new KnockonError(
        "not-deterministic",
        `The action "${action.type}" gave two results. Rules must use ctx.random, and no clock.`,
      );
    },
    play(action, seat) {
      now = unwrap(self.attempt(action, seat));
      return self;
    },
    misses: (action, seat = first()) => unwrap(explain(game, now.match, seat, action)).misses,
    legalActions: (seat = first()) => legalActions(game, now.match, seat),
    view: (seat) => viewFor(game, now.match, seat),
    arrange(edit) {
      const edited = copy(now.match.state);
      edit(edited);
      // A test may well put one constant in two places.
      const tree = copy(edited);
      checkTree(tree, "state");
      change({ state: tree });
      return self;
    },
    expectSteps(...labels) {
      if (equal(labels, self.labels)) return self;
      throw new KnockonError("unexpected-steps", `Expected these steps:\n${labels.join("\n")}\nbut got:\n${self.tree}`);
    },
  };

  if (state)
    self.arrange(
      typeof state === "function"
        ? (state as (state: T["state"]) => void)
        : (opening) => Object.assign(opening as object, state),
    );
  if (phase !== undefined && !game.phases?.[phase])
    throw new KnockonError("misuse", `${game.id} has no phase "${phase}".`);
  if (phase !== undefined || current !== undefined) {
    const together = game.phases?.[phase ?? now.match.phase ?? ""]?.simultaneous ?? game.simultaneous;
    const seat = current ?? now.match.current;
    change({
      phase: phase ?? now.match.phase,
      current: seat,
      active: together ? [...Array(now.match.seats).keys()] : [seat],
    });
  }
  return self;
}
