import {
  type Action,
  createRandom,
  type Game,
  KnockonError,
  legalActions,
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
import { Examiner, HANG, isBuiltIn, type Setting, type Walk } from "./examiner.ts";
import { type Fault, FINDING_KINDS, type Finding } from "./finding.ts";
import { canonical } from "./paths.ts";
import { player, resigning } from "./players.ts";
import { type Case, isTrapped, shorten, shortenEndless } from "./shorten.ts";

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
/** Past this many actions of a match, only one in `SPARSE` gets every check. */
const DENSE = 300;
const SPARSE = 25;
/** While some rule has not run, up to this many times the matches are played, without the slow checks. */
const SEARCH = 20;
const RESIGNS_EVERY = 5;

/** Plays seeded matches of a game and reports its faults, each with a short record that shows it. */
export function check<G extends Game>(game: G, options: CheckOptions<StateOf<G>> = {}): CheckResult {
  return new Check(game, options as CheckOptions).run();
}

class Check {
  private readonly game: Game;
  private readonly options: CheckOptions;
  private readonly examiner: Examiner;
  private readonly maxActions: number;
  private readonly timeoutMs: number;
  /** For each fault, the shortest match that has shown it. */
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
    this.examiner = new Examiner(game, { reveals, invariant });
    this.maxActions = whole("maxActions", maxActions, 1, 1_000_000);
    this.timeoutMs = whole("timeoutMs", timeoutMs, 10, 86_400_000);
  }

  run(): CheckResult {
    const { game, examiner, maxActions, timeoutMs } = this;
    const { record, onProgress } = this.options;
    if (record) this.follow(record);
    else this.explore();
    const findings = this.kept().map((found, done, all): Finding => {
      onProgress?.({ stage: "shortening", done, total: all.length });
      const endless = found.fault.kind === "endless" && found.fault.subject !== HANG;
      const short = record
        ? found
        : endless
          ? shortenEndless(examiner, found, maxActions, timeoutMs)
          : shorten(examiner, found, timeoutMs);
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
      [...this.rules.keys()].filter((rule) => !this.examiner.used.has(rule) && !this.ignores("unused-rule", rule));
    // Each further match that hangs or never ends would take long and add nothing.
    const hopeless = (): boolean => played.endless >= 3 || this.cases.has(`endless ${HANG}`);
    for (
      let number = 0;
      !hopeless() && (number < matches || (number < SEARCH * matches && unused().length > 0 && played.cut === 0));
      number++
    ) {
      const thorough = number < matches;
      onProgress?.({
        stage: thorough ? "matches" : "seeking unused rules",
        done: number,
        total: thorough ? matches : SEARCH * matches,
      });
      const setting = { ...settings[number % settings.length], seed: `${seed}/${number}` };
      const style = Math.floor(number / settings.length) + (number % settings.length);
      const playing = player(game, setting.seed, style, maxActions);
      const next = number % RESIGNS_EVERY === 1 ? resigning(game, setting.seed, playing) : playing;
      this.walk(setting, next, (taken) => thorough && (taken <= DENSE || taken % SPARSE === 0));
    }
    // Matches that a fault cut short prove nothing of the rules that they did not reach.
    if (played.cut > 0) return;
    for (const rule of unused()) {
      const message = `The ${rule.replace(/ (.*)/, ' "$1"')} never ran in ${played.matches} matches. Check its conditions, or play more matches or other options.`;
      this.add({ kind: "unused-rule", subject: rule, message }, this.rules.get(rule) as Setting, []);
    }
  }

  private follow(record: MatchRecord): void {
    unwrap(replay({ ...this.game, ...BLANK }, { ...record, actions: [] }));
    const { actions } = record;
    let stray: number | undefined;
    const next: Walk["next"] = (match, taken) => {
      const action = actions[taken];
      if (action === undefined || isBuiltIn(action)) return action;
      const listed = (other: Action): boolean =>
        other.type === action.type && canonical(other.input) === canonical(action.input);
      if (legalActions(this.game, match, action.seat).some(listed)) return action;
      stray = taken;
      return undefined;
    };
    const match = this.walk(record, next, () => true);
    if (stray !== undefined && this.cases.size === 0)
      throw new KnockonError(
        "bad-record",
        `The record's actions[${stray}] is not legal under these rules: ${quote(actions[stray])}.`,
      );
    const open = match?.outcome === null && this.cases.size === 0;
    if (open && isTrapped(this.examiner, { setting: record, actions }, this.maxActions, this.timeoutMs))
      this.addEndless(record, actions);
  }

  private walk(setting: Setting, next: Walk["next"], thorough: Walk["thorough"]) {
    const { played, game } = this;
    const { actions, match } = this.examiner.walk({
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

  /** The faults that are not ignored, nor mere effects of others. */
  private kept(): Case[] {
    const all = [...this.cases.values()];
    const unsteady = all.some(({ fault }) => fault.kind === "hidden-input");
    const isEffect = ({ kind, subject }: Fault): boolean =>
      (unsteady && (kind === "leak" || kind === "bad-sample")) ||
      (kind === "bad-sample" && all.some(({ fault }) => fault.kind !== kind && fault.subject === subject));
    return all
      .filter(({ fault }) => !this.ignores(fault.kind, fault.subject) && !isEffect(fault))
      .sort((a, b) => FINDING_KINDS.indexOf(a.fault.kind) - FINDING_KINDS.indexOf(b.fault.kind))
      .slice(0, MAX_FINDINGS);
  }
}

/** Rules that do nothing, with which seats, options and a record's heading are checked without running the game's own. */
const BLANK = {
  setup: () => ({}),
  actions: { wait: { apply() {} } },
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
  for (const setting of settings) unwrap(start({ ...game, ...BLANK }, { ...setting, seed: "" }));
  return createRandom("settings").shuffle(settings);
}
