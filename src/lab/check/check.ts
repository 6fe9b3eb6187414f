// `check`: chooses the matches to play, collects the faults that `MatchChecker` finds in them, and shortens each one's record.

import {
  createRandom,
  type Game,
  KnockonError,
  type MatchRecord,
  makeRecord,
  replay,
  type StateOf,
  start,
  unwrap,
} from "knockon";
import { quote } from "../../core/internal.ts";
import { suggest } from "../../text/suggest.ts";
import type { Progress } from "../arena/run.ts";
import { badSetting, MAX_ACTIONS, SEED, whole } from "../settings.ts";
import { type Variation, variantsOf } from "../variants.ts";
import { rulesOf } from "../watch-rules.ts";
import { offeredTo } from "./candidates.ts";
import { type Fault, FINDING_KINDS, type Finding } from "./finding.ts";
import { HANG, isBuiltIn, MatchChecker, type MatchPlan, type Setting } from "./match-checker.ts";
import { player, resigning } from "./players.ts";
import { type Case, cannotEnd, shorten, shortenEndless } from "./shorten.ts";

export interface CheckOptions<State = unknown> extends Variation {
  /** How many matches are checked throughout. 30 by default. */
  readonly matches?: number | undefined;
  /** By default each number that the game allows, up to 8. */
  readonly seats?: number | undefined;
  readonly seed?: string | undefined;
  /** A match that reaches this many actions is endless. */
  readonly maxActions?: number | undefined;
  /** A rule that takes this long does not return. 10,000 by default. */
  readonly timeoutMs?: number | undefined;
  /** Kinds of finding to leave out, or single findings as "kind:subject". */
  readonly ignore?: readonly string[] | undefined;
  /** Event types, rules and view fields ("view.peeked") that tell secrets on purpose. */
  readonly reveals?: readonly string[] | undefined;
  /** Throws or returns false for a state that cannot be. It is given true states and samples. */
  readonly invariant?: ((state: State) => unknown) | undefined;
  /** Checks this one match, such as a finding's, and plays no others. */
  readonly record?: MatchRecord | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface CheckResult {
  readonly game: string;
  readonly matches: number;
  readonly actions: number;
  /** None if the game is clean. */
  readonly findings: readonly Finding[];
}

const MAX_SEATS = 8;
const MAX_FINDINGS = 25;
/** Past this many actions of a match, only one in `CHECK_EVERY` gets every check. */
const FULLY_CHECKED = 300;
const CHECK_EVERY = 25;
/** While some rule has not run, up to this many times the matches are played, without the slow checks. */
const EXTRA_FACTOR = 20;
const RESIGNS_EVERY = 5;

/** Plays seeded matches of a game and reports its faults, each with a short record that shows it. */
export function check<G extends Game>(game: G, options: CheckOptions<StateOf<G>> = {}): CheckResult {
  return new Check(game, options as CheckOptions).run();
}

class Check {
  private readonly game: Game;
  private readonly options: CheckOptions;
  private readonly checker: MatchChecker;
  private readonly maxActions: number;
  private readonly timeoutMs: number;
  /** For each fault, the shortest match that has shown it, by kind and subject. */
  private readonly cases = new Map<string, Case>();
  private readonly played = { matches: 0, actions: 0, cut: 0, endless: 0 };
  private readonly rules = new Map<string, Setting>();

  constructor(game: Game, options: CheckOptions) {
    const { reveals = [], invariant, ignore = [], maxActions = MAX_ACTIONS, timeoutMs = 10_000 } = options;
    for (const [kind] of ignore.map((name) => name.split(":"))) {
      if (!FINDING_KINDS.some((known) => known === kind))
        badSetting(
          `There is no kind of finding ${quote(kind)}.${suggest(kind, FINDING_KINDS)} There are: ${FINDING_KINDS.join(", ")}.`,
        );
    }
    this.game = game;
    this.options = options;
    this.checker = new MatchChecker(game, { reveals, invariant });
    this.maxActions = whole("maxActions", maxActions, 1, 1_000_000);
    this.timeoutMs = whole("timeoutMs", timeoutMs, 10, 86_400_000);
  }

  run(): CheckResult {
    const { game, checker, maxActions, timeoutMs } = this;
    const { record, onProgress } = this.options;
    if (record) this.follow(record);
    else this.explore();
    const findings = this.kept().map((found, done, all): Finding => {
      onProgress?.({ stage: "shortening", done, total: all.length });
      const endless = found.fault.kind === "endless" && found.fault.subject !== HANG;
      const short = record
        ? found
        : endless
          ? shortenEndless(checker, found, maxActions, timeoutMs)
          : shorten(checker, found, timeoutMs);
      return { ...short.fault, record: makeRecord(game, short.setting, short.actions) };
    });
    return { game: game.id, matches: this.played.matches, actions: this.played.actions, findings };
  }

  private explore(): void {
    const { game, played, maxActions } = this;
    const { seed = SEED, onProgress } = this.options;
    const matches = whole("matches", this.options.matches ?? 30, 1, 1_000_000);
    const settings = settingsOf(game, this.options);
    const unused = (): string[] =>
      [...this.rules.keys()].filter((rule) => !this.checker.used.has(rule) && !this.ignores("unused-rule", rule));
    // Matches that hang or never end are slow, and after a few of them more would find nothing new.
    const shouldStop = (): boolean => played.endless >= 3 || this.cases.has(`endless ${HANG}`);
    for (
      let number = 0;
      !shouldStop() &&
      (number < matches || (number < EXTRA_FACTOR * matches && unused().length > 0 && played.cut === 0));
      number++
    ) {
      const thorough = number < matches;
      onProgress?.({
        stage: thorough ? "matches" : "seeking unused rules",
        done: number,
        total: thorough ? matches : EXTRA_FACTOR * matches,
      });
      const setting = { ...settings[number % settings.length], seed: `${seed}/${number}` };
      const style = Math.floor(number / settings.length) + (number % settings.length);
      const playing = player(game, setting.seed, style, maxActions);
      const next = number % RESIGNS_EVERY === 1 ? resigning(game, setting.seed, playing) : playing;
      this.play(setting, next, (taken) => thorough && (taken <= FULLY_CHECKED || taken % CHECK_EVERY === 0));
    }
    // If a fault cut a match short, that may be the only reason why a rule did not run.
    if (played.cut > 0) return;
    for (const rule of unused()) {
      const message = `The ${rule.replace(/ (.*)/, ' "$1"')} never ran in ${played.matches} matches. Check its conditions, or play more matches or other options.`;
      this.add({ kind: "unused-rule", subject: rule, message }, this.rules.get(rule) as Setting, []);
    }
  }

  private follow(record: MatchRecord): void {
    unwrap(replay({ ...this.game, ...NO_RULES }, { ...record, actions: [] }));
    const { actions } = record;
    let illegalAt: number | undefined;
    const next: MatchPlan["next"] = (match, taken) => {
      const action = actions[taken];
      if (action === undefined || isBuiltIn(action)) return action;
      if (offeredTo(this.game, match, action.seat)(action)) return action;
      illegalAt = taken;
      return undefined;
    };
    const match = this.play(record, next, () => true);
    if (illegalAt !== undefined && this.cases.size === 0)
      throw new KnockonError(
        "bad-record",
        `The record's actions[${illegalAt}] is not legal under these rules: ${quote(actions[illegalAt])}.`,
      );
    const open = match?.outcome === null && this.cases.size === 0;
    if (open && cannotEnd(this.checker, { setting: record, actions }, this.maxActions, this.timeoutMs))
      this.addEndless(record, actions);
  }

  private play(setting: Setting, next: MatchPlan["next"], thorough: MatchPlan["thorough"]) {
    const { played, game } = this;
    const { actions, match } = this.checker.play({
      setting,
      next: (match, taken) => {
        for (const { kind, name } of taken === 0 ? rulesOf(game, match.state) : [])
          if (!this.rules.has(`${kind} ${name}`)) this.rules.set(`${kind} ${name}`, setting);
        return next(match, taken);
      },
      thorough,
      found: (fault, actions) => this.add(fault, setting, actions),
      timeoutMs: this.timeoutMs,
    });
    played.matches++;
    played.actions += actions.length;
    if (match === null) played.cut++;
    else if (match.outcome === null && actions.length >= this.maxActions) this.addEndless(setting, actions);
    return match;
  }

  private addEndless(setting: Setting, actions: Case["actions"]): void {
    if (!this.ignores("endless", "match")) this.played.endless++;
    const message = `A match was still going after ${this.maxActions} actions. Give the game a limit on turns or, if it is only long, raise the limit on actions.`;
    this.add({ kind: "endless", subject: "match", message }, setting, actions);
  }

  private ignores(kind: string, subject: string): boolean {
    return !!this.options.ignore?.some((name) => name === kind || name === `${kind}:${subject}`);
  }

  private add(fault: Fault, setting: Setting, actions: Case["actions"]): false {
    const key = `${fault.kind} ${fault.subject}`;
    const known = this.cases.get(key);
    if (!known || actions.length < known.actions.length) this.cases.set(key, { fault, setting, actions: [...actions] });
    return false;
  }

  /** The faults to report: those that are neither ignored nor a consequence of another fault. */
  private kept(): Case[] {
    const all = [...this.cases.values()];
    const nondeterministic = all.some(({ fault }) => fault.kind === "hidden-input");
    const isEffect = ({ kind, subject }: Fault): boolean =>
      (nondeterministic && (kind === "leak" || kind === "bad-sample")) ||
      (kind === "bad-sample" && all.some(({ fault }) => fault.kind !== kind && fault.subject === subject));
    return all
      .filter(({ fault }) => !this.ignores(fault.kind, fault.subject) && !isEffect(fault))
      .sort((a, b) => FINDING_KINDS.indexOf(a.fault.kind) - FINDING_KINDS.indexOf(b.fault.kind))
      .slice(0, MAX_FINDINGS);
  }
}

/** Rules that do nothing. Put in place of a game's own, they let `start` validate seats and options without running it. */
const NO_RULES = {
  setup: () => ({}),
  actions: { wait: { apply() {} } },
  scripts: {},
  triggers: [],
  replacers: [],
  patterns: [],
  phases: {},
  tidy: undefined,
};

/** Every number of seats with every variant of the options. */
function settingsOf(game: Game, options: CheckOptions): Omit<Setting, "seed">[] {
  const { min, max } = game.seats;
  const most = Math.max(min, Math.min(max, MAX_SEATS));
  const counts =
    options.seats === undefined ? Array.from({ length: most - min + 1 }, (_, i) => min + i) : [options.seats];
  const settings = counts.flatMap((seats) =>
    variantsOf(options, whole("seats", seats, min, max)).map((variant) => ({ seats, options: variant.options })),
  );
  for (const setting of settings) unwrap(start({ ...game, ...NO_RULES }, { ...setting, seed: "" }));
  return createRandom("settings").shuffle(settings);
}
