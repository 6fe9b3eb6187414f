import {
  type Action,
  advance,
  createRandom,
  type Game,
  KnockonError,
  legalActions,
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
import { quote } from "../../core/internal.ts";
import { digest } from "../arena/fingerprint.ts";
import { watchRules } from "../watch-rules.ts";
import { type Fault, faultOf, type Probe } from "./finding.ts";
import { now, withTraps } from "./hidden-inputs.ts";
import { checkActionLeaks, checkSetupLeaks, viewersOf } from "./leaks.ts";
import { checkRepeats, divergence } from "./repeats.ts";
import { checkLegalActions, checkSample } from "./samples.ts";
import { checkShortcuts } from "./shortcuts.ts";
import { checkJson, checkReaders } from "./states.ts";
import { finishesWithin } from "./time-limit.ts";
import { dealtValues, graftedTwin, sampledTwin } from "./twins.ts";

export interface Setting {
  readonly seats: number;
  readonly seed: string;
  readonly options?: unknown;
}

/** One match to be walked through. */
export interface Walk {
  readonly setting: Setting;
  /** The next action, or undefined to stop. */
  next(match: Match, taken: number): RecordedAction | undefined;
  /** Whether to run every check once this many actions are taken. Playing alone finds what makes the engine refuse. */
  thorough(taken: number): boolean;
  /** Hears each fault, with the actions up to it. True stops the walk. */
  found(fault: Fault, actions: readonly RecordedAction[]): boolean;
  readonly timeoutMs: number;
}

export interface Walked {
  readonly actions: readonly RecordedAction[];
  /** The last match that was reached, unless a fault cut the walk short. */
  readonly match: Match | null;
}

/** A record may hold these, though no list of legal actions does. */
export const isBuiltIn = ({ type }: Action): boolean => type === RESIGN.type || type === UNDO.type;

export const HANG = "a rule that does not return";

/** After these, further checks of the match would only report their effects. */
const SPOILING: readonly Fault["kind"][] = ["hidden-input", "bad-state", "rule-error", "stuck"];
const SETUPS = 6;

/** Walks through matches of one game, and checks what it meets. */
export class Examiner {
  readonly game: Game;
  /** The rules that have run, as "kind id". */
  readonly used = new Set<string>();
  private readonly watched: Game;
  private readonly advice: Pick<Probe, "reveals" | "invariant">;
  private readonly dealt = new Map<string, Map<string, unknown[]>>();

  constructor(game: Game, advice: Pick<Probe, "reveals" | "invariant">) {
    this.game = game;
    this.advice = advice;
    this.watched = strict(watchRules(game, (kind, id) => this.used.add(`${kind} ${id}`)));
  }

  walk(walk: Walk): Walked {
    const actions: RecordedAction[] = [];
    let timeline: Timeline | undefined;
    let [over, spoilt] = [false, false];
    const report = (fault: Fault): void => {
      if (spoilt) return;
      spoilt = walk.found(fault, actions) || SPOILING.includes(fault.kind);
    };
    const step = (): void => {
      if (timeline === undefined) timeline = this.begin(walk, report);
      else {
        const action = timeline.match.outcome ? undefined : walk.next(timeline.match, actions.length);
        over = action === undefined;
        if (action === undefined) return;
        actions.push(action);
        timeline = this.take(walk, timeline, action, actions.length, report);
      }
      spoilt ||= timeline === undefined;
      if (timeline && !spoilt && walk.thorough(actions.length)) this.examine(walk.setting, timeline.match, report);
    };
    // A time limit costs a thread to set, so one covers many actions.
    const slice = (): void => {
      try {
        for (const began = now(); !over && !spoilt && now() - began < walk.timeoutMs / 10; ) step();
      } catch (error) {
        if (!(error instanceof KnockonError)) throw error;
        report(faultOf(error));
        spoilt = true;
      }
    };
    const trapped = (source: string, place: string): void =>
      report({
        kind: "hidden-input",
        subject: source,
        message: `${place}A rule calls ${source}, so a record would not replay. Use ctx.random for chance, and count turns for time.`,
      });
    while (!over && !spoilt) {
      if (withTraps(trapped, () => finishesWithin(walk.timeoutMs, slice))) continue;
      report({ kind: "endless", subject: HANG, message: "A rule does not return: it was stopped while it still ran." });
      spoilt = true;
    }
    return { actions, match: spoilt ? null : (timeline?.match ?? null) };
  }

  private begin({ setting, thorough }: Walk, report: (fault: Fault) => void): Timeline {
    const { game } = this;
    const played = unwrap(start(this.watched, setting));
    this.note(played, report);
    if (!thorough(0)) return played;
    const probe = this.probe(setting, played.match, report);
    const again = divergence(played, start(game, setting));
    if (again)
      probe.report(
        "hidden-input",
        "setup",
        `The setup ran twice with one seed, and ${again}. Keep all that changes in the state, and use ctx.random.`,
      );
    else if (game.view)
      checkSetupLeaks(probe, played, () => start(game, { ...setting, seed: `${probe.random.next()}` }));
    return played;
  }

  private take(
    walk: Walk,
    before: Timeline,
    { seat, type, input }: RecordedAction,
    taken: number,
    report: (fault: Fault) => void,
  ) {
    const { game } = this;
    const action: Action = { type, input };
    let result = advance(this.watched, before, seat, action);
    // Strict mode knows a module's constant by meeting it a second time.
    if (result.ok && walk.thorough(taken)) result = advance(this.watched, before, seat, action);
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
    if (walk.thorough(taken) && !isBuiltIn(action)) {
      const probe = this.probe(walk.setting, result.value.match, report);
      // Another match begins meanwhile, as on a server, to upset rules that keep a match's things outside it.
      if (probe.random.int(8) === 0) start(game, { ...walk.setting, seed: "another" });
      checkRepeats(probe, before.match, seat, action, result.value);
      if (game.view || game.viewEvent) {
        for (const viewer of viewersOf(probe, before.match, seat))
          for (const event of stepsFor(game, result.value.steps, viewer).flatMap(({ events }) => events))
            checkJson(event, "event");
      }
      if (game.view) checkActionLeaks(probe, before.match, seat, action, result.value);
    }
    return result.value;
  }

  private note({ steps }: Played, report: (fault: Fault) => void): void {
    for (const { type, action, rule, rules = [] } of steps) {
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
    const probe = this.probe(setting, match, report);
    checkReaders(probe, match);
    if (match.outcome !== null) return;
    const seat = probe.random.pick(match.active);
    checkShortcuts(probe, match, seat, legalActions(game, match, seat));
    if (!game.view) return;
    if (game.sample) checkSample(probe, match, probe.random.pick(viewersOf(probe, match, seat)));
    checkLegalActions(probe, match, seat);
  }

  private probe(setting: Setting, match: Match, report: (fault: Fault) => void): Probe {
    const { game } = this;
    const random = createRandom(digest(`${setting.seed} ${JSON.stringify(match.state)}`));
    return {
      ...this.advice,
      game,
      random,
      report: (kind, subject, message) => report({ kind, subject, message }),
      twin: (state, viewer) =>
        game.sample
          ? sampledTwin(game, state, viewer, random)
          : graftedTwin(game, state, viewer, random, this.dealtIn(setting)),
    };
  }

  private dealtIn({ seats, options }: Setting): Map<string, unknown[]> {
    const key = JSON.stringify([seats, options]);
    const setups = (): unknown[] =>
      Array.from({ length: SETUPS }, (_, i) => start(this.game, { seats, options, seed: `deal ${i}` })).flatMap(
        (result) => (result.ok ? [result.value.match.state] : []),
      );
    const dealt = this.dealt.get(key) ?? dealtValues(setups());
    this.dealt.set(key, dealt);
    return dealt;
  }
}
