// Plays one match under a time limit, and calls the checks of this folder on each action and position.
import {
  type Action,
  type Advanced,
  advance,
  createRandom,
  type Game,
  KnockonError,
  type Match,
  type Played,
  RESIGN,
  type RecordedAction,
  start,
  stepsFor,
  type Timeline,
  UNDO,
  unwrap,
} from "knockon";
import { strict } from "knockon/testing";
import { checkJson, quote, traitsOf } from "../../core/internal.ts";
import { Overrun, withTimeLimit } from "../../node/time-limit.ts";
import { digest } from "../arena/fingerprint.ts";
import { watchRules } from "../watch-rules.ts";
import { checkRepeatable, divergence } from "./determinism.ts";
import { type Deck, inferDeck } from "./duplicates.ts";
import { type CheckEnv, type Fault, faultOf } from "./finding.ts";
import { now, reportingHiddenInputs } from "./hidden-inputs.ts";
import { checkActionLeaks, checkSetupLeaks, viewersOf } from "./leaks.ts";
import { checkLegalActions, checkPrompts } from "./offers.ts";
import { checkEventNames, checkGuardedAnswer } from "./pitfalls.ts";
import { dealtValues, resampleFromSetups, resampleWithSample } from "./resample.ts";
import { checkSample } from "./samples.ts";
import { LiveScripts } from "./scripts.ts";
import { checkShortcuts } from "./shortcuts.ts";
import { checkReaders } from "./states.ts";
import { checkTimeout } from "./timeouts.ts";

export interface Setting {
  readonly seats: number;
  readonly seed: string;
  readonly options?: unknown;
}

/** How one match is to be played and checked. */
export interface MatchPlan {
  readonly setting: Setting;
  /** The next action, or undefined to stop. */
  next(match: Match, taken: number): RecordedAction | undefined;
  /** Whether to run every check once this many actions are taken. Otherwise only the engine's own errors are reported. */
  thorough(taken: number): boolean;
  /** Called for each fault, with the actions up to it. True stops the match. */
  found(fault: Fault, actions: readonly RecordedAction[]): boolean;
  readonly timeoutMs: number;
}

export interface CheckedMatch {
  readonly actions: readonly RecordedAction[];
  /** The last match that was reached, unless a fault cut it short. */
  readonly match: Match | null;
}

/** A record may hold these, though no list of legal actions does. */
export const isBuiltIn = ({ type }: Action): boolean => type === RESIGN.type || type === UNDO.type;

export const HANG = "a rule that does not return";

/** After these, further checks of the match would only report their effects. */
const FATAL: readonly Fault["kind"][] = ["hidden-input", "bad-state", "rule-error", "stuck"];
const SETUPS = 24;

interface Dealt {
  readonly values: Map<string, unknown[]>;
  readonly deck: Deck | null;
}

/** Plays matches of one game, and runs the checks on each action and position. */
export class MatchChecker {
  readonly game: Game;
  /** The rules that have run, as "kind id". */
  readonly used = new Set<string>();
  private readonly watched: Game;
  private readonly options: Pick<CheckEnv, "reveals" | "invariant">;
  /** What setups deal, for each number of seats and set of options. */
  private readonly dealt = new Map<string, Dealt>();

  constructor(game: Game, options: Pick<CheckEnv, "reveals" | "invariant">) {
    this.game = game;
    this.options = options;
    this.watched = strict(watchRules(game, (kind, id) => this.used.add(`${kind} ${id}`)));
  }

  play(plan: MatchPlan): CheckedMatch {
    const actions: RecordedAction[] = [];
    const scripts = new LiveScripts(this.game);
    let timeline: Advanced | undefined;
    let [over, aborted] = [false, false];
    const report = (fault: Fault): void => {
      if (aborted) return;
      aborted = plan.found(fault, actions) || FATAL.includes(fault.kind);
    };
    const step = (): void => {
      if (timeline === undefined) timeline = this.begin(plan, report);
      else {
        const action = timeline.match.outcome ? undefined : plan.next(timeline.match, actions.length);
        over = action === undefined;
        if (action === undefined) return;
        actions.push(action);
        timeline = this.take(plan, timeline, action, actions.length, report, scripts);
      }
      aborted ||= timeline === undefined;
      // A badly named event is not fatal, so it does not go through `report`.
      if (timeline)
        checkEventNames((kind, subject, message) => plan.found({ kind, subject, message }, actions), timeline.steps);
      if (timeline && !aborted && plan.thorough(actions.length)) this.examine(plan.setting, timeline.match, report);
    };
    // Setting a time limit starts a thread, so many actions are played under one limit.
    const slice = (): void => {
      try {
        for (const began = now(); !over && !aborted && now() - began < plan.timeoutMs / 10; ) step();
      } catch (error) {
        if (!(error instanceof KnockonError)) throw error;
        report(faultOf(error));
        aborted = true;
      }
    };
    const onHiddenInput = (source: string, place: string): void =>
      report({
        kind: "hidden-input",
        subject: source,
        message: `${place}A rule calls ${source}, so a record would not replay. Use ctx.random for chance, and count turns for time.`,
      });
    try {
      while (!over && !aborted) reportingHiddenInputs(onHiddenInput, () => withTimeLimit(plan.timeoutMs, slice));
    } catch (error) {
      if (!(error instanceof Overrun)) throw error;
      report({ kind: "endless", subject: HANG, message: "A rule does not return: it was stopped while it still ran." });
      aborted = true;
    }
    return { actions, match: aborted ? null : (timeline?.match ?? null) };
  }

  private begin({ setting, thorough }: MatchPlan, report: (fault: Fault) => void): Advanced {
    const { game } = this;
    const played = unwrap(start(this.watched, setting));
    this.note(played, report);
    if (!thorough(0)) return played;
    const env = this.envAt(setting, played.match, report);
    const again = divergence(played, start(game, setting));
    if (again)
      env.report(
        "hidden-input",
        "setup",
        `The setup ran twice with one seed, and ${again}. Keep all that changes in the state, and use ctx.random.`,
      );
    else if (game.view) checkSetupLeaks(env, played, () => start(game, { ...setting, seed: `${env.random.next()}` }));
    return played;
  }

  private take(
    plan: MatchPlan,
    before: Timeline,
    { seat, type, input }: RecordedAction,
    taken: number,
    report: (fault: Fault) => void,
    scripts: LiveScripts,
  ) {
    const { game } = this;
    const action: Action = { type, input };
    let result = advance(this.watched, before, seat, action);
    // Strict mode detects a module's constant in the state by seeing the same object twice, so the action runs twice.
    if (result.ok && plan.thorough(taken)) result = advance(this.watched, before, seat, action);
    const ofScript = scripts.follow(before.match, seat, action, result);
    if (ofScript) report(ofScript);
    if (!result.ok) {
      const { code, message } = result.error;
      if (code !== "illegal-action") report(faultOf(result.error));
      else {
        const refused = `choices of "${type}" lists ${quote(input)}, but it is refused: ${message}`;
        report({ kind: "refused-action", subject: type, message: refused });
      }
      return undefined;
    }
    this.note(result.value, report);
    if (plan.thorough(taken) && !isBuiltIn(action)) {
      const env = this.envAt(plan.setting, result.value.match, report);
      // Start another match meanwhile, as a server would. That breaks rules that keep match data in module variables.
      if (env.random.int(8) === 0) start(game, { ...plan.setting, seed: "another" });
      checkRepeatable(env, before.match, seat, action, result.value);
      checkGuardedAnswer(env, before.match, seat, action);
      if (game.view || game.viewEvent) {
        for (const viewer of viewersOf(env, before.match, seat))
          for (const event of stepsFor(game, result.value.steps, viewer).flatMap(({ events }) => events))
            checkJson(event, "event");
      }
      if (game.view) checkActionLeaks(env, before.match, seat, action, result.value);
    }
    return result.value;
  }

  private note(played: Played, report: (fault: Fault) => void): void {
    for (const { type, action, rule, rules = [] } of played.steps) {
      if (action) this.used.add(`action ${action.type}`);
      if (type === "pattern") this.used.add(`pattern ${rule}`);
      if (type !== "halt") continue;
      const subject = rules.join(", ");
      report({
        kind: "halt",
        subject,
        message: `A cascade was halted in a loop of ${subject}. Break the loop or, if it would end, raise the game's cascade limits.`,
      });
    }
  }

  private examine(setting: Setting, match: Match, report: (fault: Fault) => void): void {
    const { game } = this;
    const env = this.envAt(setting, match, report);
    checkReaders(env, match);
    if (match.outcome !== null) return;
    const seat = env.random.pick(match.active);
    checkShortcuts(env, match, seat);
    checkTimeout(env, match, seat);
    if (!game.view) return;
    if (game.sample) checkSample(env, match, env.random.pick(viewersOf(env, match, seat)));
    // A seat that is not active may have `anytime` actions.
    const asked = traitsOf(game).anytime && env.random.int(2) === 0 ? env.random.int(match.seats) : seat;
    if (checkLegalActions(env, match, asked)) checkPrompts(env, match, asked);
  }

  private envAt(setting: Setting, match: Match, report: (fault: Fault) => void): CheckEnv {
    const { game } = this;
    const random = createRandom(digest(`${setting.seed} ${JSON.stringify(match.state)}`));
    return {
      ...this.options,
      game,
      random,
      report: (kind, subject, message) => report({ kind, subject, message }),
      resample: (state, viewer) =>
        game.sample
          ? resampleWithSample(game, state, viewer, random)
          : resampleFromSetups(game, state, viewer, random, this.dealtIn(setting).values),
      deck: () => this.dealtIn(setting).deck,
    };
  }

  private dealtIn({ seats, options }: Setting): Dealt {
    const key = JSON.stringify([seats, options]);
    const setups = (): unknown[] =>
      Array.from({ length: SETUPS }, (_, i) => start(this.game, { seats, options, seed: `deal ${i}` })).flatMap(
        (result) => (result.ok ? [result.value.match.state] : []),
      );
    const analyse = (states: unknown[]): Dealt => ({ values: dealtValues(states), deck: inferDeck(states) });
    const dealt = this.dealt.get(key) ?? analyse(setups());
    this.dealt.set(key, dealt);
    return dealt;
  }
}
