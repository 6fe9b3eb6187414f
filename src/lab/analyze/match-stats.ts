// Collects what an analysis needs from one match: its branching, its cascades, each seat's use of each rule, and
// what the seats could have used.
import { act, createRandom, type Game, KnockonError, type Match, type Random, type Seat, type Step } from "knockon";
import { optionsIn, randomOption } from "../../bots/moves/options.ts";
import { isObject } from "../../core/internal.ts";
import { type Counts, Histogram } from "../stats/histogram.ts";
import { type RuleKind, watchRules } from "../watch-rules.ts";
import { branchesOf } from "./branches.ts";

/** "input" and "field" are one value of a part of an action's input or of an event, such as the card played. */
export type UsageKind = RuleKind | "event" | "label" | "input" | "field";

export type Use = readonly [kind: UsageKind, name: string, value: string | null, seat: Seat, times: number];

/** A value that a legal action would have used, in its input or in an event of its own step. */
export type Offer = readonly [kind: UsageKind, name: string, value: string];

/** What an analysis keeps of one match. */
export interface Measures {
  /** Legal actions at each decision. */
  readonly branching: Counts;
  /** For each action, the trigger and pattern steps that followed it, and the depth of the deepest. */
  readonly cascades: Counts;
  readonly depths: Counts;
  /** The rules that each halt named. */
  readonly halts: readonly string[];
  readonly uses: readonly Use[];
  readonly offers: readonly Offer[];
}

const MAX_NESTING = 3;
const MAX_TEXT = 60;
/** How many legal actions are tried at each decision, to see what they would use. */
const PROBES = 2;

type Note = (name: string, value: string) => void;

/** Watches one match. Play it with `game`, and call `before` and `after` around each action. */
export class MatchStats {
  readonly game: Game;
  private readonly track: readonly string[];
  private readonly branching = new Histogram();
  private readonly cascades = new Histogram();
  private readonly depths = new Histogram();
  private readonly halts: string[] = [];
  private readonly uses = new Map<string, [UsageKind, string, string | null, Seat, number]>();
  /** Whose each trigger step of this action was. */
  private owners: Seat[] = [];

  private readonly offers = new Map<string, Offer>();
  /** The game without the watch on its rules, for actions that are only tried. */
  private readonly unwatched: Game;
  private readonly random: Random;

  constructor(game: Game, track: readonly string[], seed: string) {
    this.track = track;
    this.unwatched = game;
    this.random = createRandom(seed);
    this.game = watchRules(game, (kind, id, seat) => {
      this.use(kind, id, null, seat);
      if (kind === "trigger") this.owners.push(seat);
    });
  }

  before(match: Match, actor: Seat): void {
    if (match.active.includes(actor)) {
      const { count } = branchesOf(this.game, match, actor);
      this.branching.add(count);
      if (count > 1) this.probe(match, actor);
    }
    this.owners = [];
  }

  /** An input may name a card only by an id or a place in the hand, so the action is played to see its events. */
  private probe(match: Match, seat: Seat): void {
    const game = this.unwatched;
    const offer =
      (kind: UsageKind): Note =>
      (name, value) =>
        this.offers.set(`${kind} ${name}\n${value}`, [kind, name, value]);
    try {
      const options = optionsIn(game, match, seat);
      for (let tried = 0; tried < PROBES; tried++) {
        const action = randomOption(game, () => match, seat, options, this.random);
        const played = action && act(game, match, seat, action);
        if (!action || !played?.ok) continue;
        this.fields(action.type, action.input, offer("input"));
        for (const { type, subject, source, ...fields } of played.value.steps.find((step) => step.action)?.events ?? [])
          this.fields(type, fields, offer("field"));
      }
    } catch (error) {
      // A fault in an action that nobody takes must not end the analysis.
      if (!(error instanceof KnockonError)) throw error;
    }
  }

  after(actor: Seat, steps: readonly Step[], seats: number): void {
    let [length, depth, triggers] = [0, 0, 0];
    for (const step of steps) {
      if (step.type === "halt") {
        this.halts.push(step.rules?.join(", ") ?? "");
        continue;
      }
      const seat = step.trigger !== undefined ? this.owners[triggers++] : actor;
      if (step.action) {
        this.use("action", step.action.type, null, seat);
        this.fields(step.action.type, step.action.input, (name, value) => this.use("input", name, value, seat));
      } else {
        length++;
        depth = Math.max(depth, step.depth);
      }
      if (step.script !== undefined) this.use("trigger", step.script, null, seat);
      if (step.type === "pattern" && step.rule) this.use("pattern", step.rule, null, seat);
      const rule = step.action?.type ?? step.trigger ?? step.rule ?? "";
      if (this.track.includes(`${rule}.label`)) this.use("label", `${rule}.label`, step.label, seat);
      for (const event of step.events) {
        const { type, subject, source, ...fields } = event as typeof event & { seat?: unknown; owner?: unknown };
        const whose = [fields.seat, fields.owner].find(
          (own) => Number.isInteger(own) && (own as Seat) >= 0 && (own as Seat) < seats,
        );
        this.use("event", type, null, (whose as Seat) ?? seat);
        this.fields(type, fields, (name, value) => this.use("field", name, value, (whose as Seat) ?? seat));
      }
    }
    this.cascades.add(length);
    this.depths.add(depth);
  }

  /** Unasked, it follows short text without digits: that is how cards and kinds are named, and ids are not. */
  private follows(name: string, value: unknown): boolean {
    if (this.track.length > 0) return this.track.includes(name);
    return typeof value === "string" && value.length <= MAX_TEXT && !/\d/.test(value);
  }

  private fields(name: string, value: unknown, note: Note, nesting = 0): void {
    if (!isObject(value)) {
      if (value !== undefined && this.follows(name, value)) note(name, String(value));
    } else if (Array.isArray(value)) {
      for (const item of value) this.fields(name, item, note, nesting);
    } else if (nesting < MAX_NESTING) {
      for (const key in value) this.fields(`${name}.${key}`, value[key], note, nesting + 1);
    }
  }

  private use(kind: UsageKind, name: string, value: string | null, seat: Seat): void {
    const key = `${kind} ${seat} ${name}\n${value}`;
    const use = this.uses.get(key);
    if (use) use[4]++;
    else this.uses.set(key, [kind, name, value, seat, 1]);
  }

  measures(): Measures {
    const { branching, cascades, depths, halts, uses, offers } = this;
    return {
      branching: branching.counts(),
      cascades: cascades.counts(),
      depths: depths.counts(),
      halts,
      uses: [...uses.values()],
      offers: [...offers.values()],
    };
  }
}
