// Checks a game's definition once, and indexes its rules by what the engine looks them up by.
import { type Copier, makeCopier } from "../json/copier.ts";
import { quote } from "../json/json.ts";
import type { Watch } from "../model/engine-state.ts";
import type { Game, PhaseRule } from "../model/game.ts";
import type { GameEvent } from "../model/match.ts";
import { KnockonError } from "../model/result.ts";
import type { ChoiceRule, Listener, Replacer, Trigger, Watcher } from "../model/rules.ts";
import { type CompiledAction, compileAction } from "./action.ts";

const MAX_SEATS = 1000;
/** A week. */
const MAX_WITHIN_MS = 604_800_000;

/** A trigger or a replacer, with its place in the game's list of them. */
export type Placed<Rule> = Rule & { readonly place: number };

/** What happens to the events of one type. */
export interface Audience {
  readonly type: string;
  /** Another whose type has the same length. */
  readonly next: Audience | undefined;
  readonly triggers: readonly Placed<Trigger>[];
  /** Whether some limit is counted per such event. */
  readonly resets: boolean;
  readonly copy: Copier;
}

export interface CompiledPhase {
  readonly name: string | null;
  /** The actions of a seat whose turn it is, and those of them that any seat may take. */
  readonly actions: readonly CompiledAction[];
  readonly anytime: readonly CompiledAction[];
  readonly simultaneous: boolean;
  /** The events that have any effect in this phase, for `audienceOf`. Two are asked for at every turn, so they have fields. */
  readonly audiences: readonly (Audience | undefined)[];
  readonly turnEnded: Audience | undefined;
  readonly turnStarted: Audience | undefined;
}

/** The part of the cascade that runs watchers. It comes with them, so that a game with none does not load it. */
export interface Driver<Run = unknown> {
  /** Called as a list of steps begins, with the agenda empty or, after a choice, restored. */
  begin(run: Run): void;
  /** Adds the work that the step has made to the end of the agenda. */
  afterStep(run: Run): void;
  /** Called with each event, as it is emitted. */
  hear(run: Run, event: GameEvent): void;
  perform(run: Run, task: Watch): void;
}

/** A game, checked once and indexed. */
export interface CompiledGame {
  readonly game: Game;
  readonly actions: ReadonlyMap<string, CompiledAction>;
  /** What applies in a game without phases. Its audiences have the triggers of every phase. */
  readonly always: CompiledPhase;
  readonly phases: ReadonlyMap<string, CompiledPhase>;
  /** The phase that was last looked up, which spares most look-ups. */
  recent: CompiledPhase;
  readonly triggers: readonly Trigger[];
  /** The name of each script, and the compiled form of each choice, by the object that rules pass to `ctx`. */
  readonly scripts: ReadonlyMap<object, string>;
  readonly choices: ReadonlyMap<object, CompiledAction>;
  readonly watchers: readonly Watcher[];
  readonly driver: Driver | undefined;
  /** By event type. */
  readonly replacersOn: ReadonlyMap<string, readonly Replacer[]>;
  readonly tidy: Game["tidy"];
  readonly queue: boolean;
  readonly maxDepth: number;
  readonly maxSteps: number;
  /** Whether any limit is counted per turn or round, and whether any turn is simultaneous. */
  readonly limitedByTurns: boolean;
  readonly simultaneous: boolean;
  /** No trigger, pattern, limit, question, script, tidy-up or simultaneous turn: an action is all that happens. */
  readonly quiet: boolean;
}

const cache = new WeakMap<Game, CompiledGame>();

export function compiledOf(game: Game): CompiledGame {
  let compiled = cache.get(game);
  if (compiled === undefined) {
    compiled = compile(game);
    cache.set(game, compiled);
  }
  return compiled;
}

export const asList = <T>(value: T | readonly T[] | undefined): readonly T[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value as T];

export const listensIn = ({ during }: Listener, phase: string | null): boolean =>
  during === undefined || during === phase || (Array.isArray(during) && during.includes(phase));

const FIELDS = "id during reactors when place on find limit each effect guard label optional replace public".split(" ");

/** A trigger or a replacer with every field, so that all have one shape and the engine's reads stay quick. */
function withEveryField<Rule extends Listener>(rule: Rule, place: number): Placed<Rule> {
  const fields = Object.fromEntries(FIELDS.map((field) => [field, Reflect.get(Object(rule), field) || undefined]));
  return Object.assign({}, fields, rule, fields, { place });
}

export const isCount = (value: unknown, least: number): value is number =>
  Number.isInteger(value) && (value as number) >= least;

// An async rule would run on after its step had closed, and throw where nothing can catch it.
const isPlainFunction = (value: unknown): boolean =>
  typeof value === "function" && value.constructor.name === "Function";

function compile(game: Game): CompiledGame {
  const need = (holds: unknown, what: string): void => {
    if (!holds) throw new KnockonError("bad-game", `In game ${quote(game.id)}: ${what}.`);
  };
  const { seats, patterns = [], scripts = {}, phases = {} } = game;
  const { order = "depth-first", maxDepth = 20, maxSteps = 1000 } = game.cascade ?? {};
  need(typeof game.id === "string" && game.id, "id must be text");
  need(isCount(game.version, 0), "version must be a whole number");
  need(
    isCount(seats?.min, 1) && isCount(seats.max, seats.min) && seats.max <= MAX_SEATS,
    `seats must be { min, max }, from 1 to ${MAX_SEATS}`,
  );
  need(typeof game.setup === "function", "setup must be a function");
  need(order === "queue" || order === "depth-first", 'cascade.order must be "depth-first" or "queue"');
  need(isCount(maxDepth, 0) && isCount(maxSteps, 0), "the cascade's limits must be whole numbers");
  for (const watcher of patterns) need(watcher?.["~driver"], "patterns must come from gridPatterns");

  const actions = new Map<string, CompiledAction>();
  for (const [type, rule] of Object.entries(game.actions ?? {})) {
    const name = `action "${type}"`;
    need(isPlainFunction(rule?.apply), `${name} needs an apply function, which may not be async`);
    need(type[0] !== "@", `${name} may not begin with "@"`);
    const action = compileAction(type, rule);
    const { choices, input, allows, withinMs, otherwise } = rule as Partial<ChoiceRule>;
    for (const field of ["input", "refuse", "otherwise"]) {
      const given = Reflect.get(rule, field);
      need(given == null || typeof given === "function", `the ${field} of ${name} must be a function, (state) => …`);
    }
    need(!input || !(choices || allows), `${name} has a form, which takes the place of choices and allows`);
    need(!action.asked || !action.anytime, `${name} is a choice, so it cannot be anytime`);
    need(
      withinMs === undefined || (action.asked && otherwise && isCount(withinMs, 1) && withinMs <= MAX_WITHIN_MS),
      `${name} has withinMs, which must be a whole number from 1 to ${MAX_WITHIN_MS}, on a choice that has otherwise`,
    );
    actions.set(type, action);
  }
  for (const [name, script] of Object.entries(scripts)) {
    need(typeof script?.run === "function", `script "${name}" needs a generator, *run(flow) {}`);
  }
  need(actions.size, "it needs at least one action");

  const all = [...actions.values()];
  const needPhases = (names: readonly string[], rule: string): void => {
    for (const name of names) need(Object.hasOwn(phases, name), `${rule} names the unknown phase "${name}"`);
  };
  for (const [name, phase] of Object.entries(phases)) {
    needPhases(asList(phase.next), `phase "${name}"`);
    for (const type of phase.actions ?? [])
      need(actions.has(type), `phase "${name}" names the unknown action "${type}"`);
  }

  const triggers = (game.triggers ?? []).map(withEveryField);
  const replacers = (game.replacers ?? []).map(withEveryField);
  const index = <Rule extends Listener>(rules: readonly Rule[], kind: string, body: string): Map<string, Rule[]> => {
    const byType = new Map<string, Rule[]>();
    const ids = new Set<string>();
    rules.forEach((rule, place) => {
      const name = `${kind} ${quote(rule.id ?? place)}`;
      need(
        rule.id && rule.on && isPlainFunction(Reflect.get(rule, body)),
        `${name} needs id, on and ${body}, which may not be async`,
      );
      need(!ids.has(rule.id), `${name} is declared twice`);
      ids.add(rule.id);
      needPhases(asList(rule.during), name);
      for (const type of new Set(asList(rule.on))) {
        if (!byType.get(type)?.push(rule)) byType.set(type, [rule]);
      }
    });
    return byType;
  };
  const triggersOn = index(triggers, "trigger", "effect");
  const replacersOn = index(replacers, "replacer", "replace");
  const limits = [...all, ...triggers, ...replacers].flatMap((rule) => rule.limit ?? []);
  const periods = new Set(limits.map(({ per }) => per));
  const heard = [...new Set([...triggersOn.keys(), ...periods])].map((type) => ({ type, copy: makeCopier() }));

  const entryFor = (
    name: string | null,
    { actions: types, simultaneous = game.simultaneous }: PhaseRule,
  ): CompiledPhase => {
    const open = all.filter(({ type, asked }) => !asked && (!types || types.includes(type)));
    const audiences = new Array<Audience | undefined>(LENGTHS).fill(undefined);
    for (const { type, copy } of heard) {
      const triggers = (triggersOn.get(type) ?? []).filter((rule) => name === null || listensIn(rule, name));
      const resets = periods.has(type);
      const slot = type.length % LENGTHS;
      if (resets || triggers.length > 0) audiences[slot] = { type, next: audiences[slot], triggers, resets, copy };
    }
    return {
      name,
      actions: open,
      anytime: open.filter(({ anytime }) => anytime),
      simultaneous: !!simultaneous,
      audiences,
      turnEnded: audienceOf(audiences, "turnEnded"),
      turnStarted: audienceOf(audiences, "turnStarted"),
    };
  };
  const always = entryFor(null, {});
  const entries = new Map(Object.entries(phases).map(([name, phase]) => [name, entryFor(name, phase)]));

  const simultaneous = !!game.simultaneous || [...entries.values()].some((phase) => phase.simultaneous);
  const hasCascades = heard.length + patterns.length + Object.keys(scripts).length > 0 || !!game.tidy;
  return {
    game,
    actions,
    always,
    recent: always,
    phases: entries,
    triggers,
    scripts: new Map(Object.entries(scripts).map(([name, script]) => [script, name])),
    choices: new Map(
      all
        .filter(({ asked }) => asked)
        .toReversed()
        .map((action) => [action.source, action]),
    ),
    watchers: patterns,
    driver: patterns[0]?.["~driver"] as Driver | undefined,
    replacersOn,
    tidy: game.tidy || undefined,
    queue: order === "queue",
    maxDepth,
    maxSteps,
    limitedByTurns: periods.has("turn") || periods.has("round"),
    simultaneous,
    quiet: !hasCascades && !simultaneous && !all.some(({ asked }) => asked),
  };
}

const LENGTHS = 16;

/** Looks a type up by its length, in a third of the time that a Map takes. Every event needs this. */
export function audienceOf(audiences: CompiledPhase["audiences"], type: string): Audience | undefined {
  let audience = audiences[type.length % LENGTHS];
  while (audience !== undefined && audience.type !== type) audience = audience.next;
  return audience;
}

export function phaseOf(compiled: CompiledGame, phase: string | null): CompiledPhase {
  return compiled.recent.name === phase ? compiled.recent : lookUpPhase(compiled, phase);
}

function lookUpPhase(compiled: CompiledGame, phase: string | null): CompiledPhase {
  compiled.recent = compiled.phases.get(phase as string) ?? compiled.always;
  return compiled.recent;
}
