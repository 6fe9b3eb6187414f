export { type Advanced, advance, canUndo, type Timeline } from "./advance.ts";
export { type MayAbout, RESIGN, UNDO } from "./built-in.ts";
export type { Context, EventOfType, SetupContext } from "./context.ts";
export { type Explained, explain } from "./explain.ts";
export type {
  ActionOf,
  CascadeSettings,
  EventOf,
  Game,
  GameTypes,
  OptionsOf,
  OptionsSchema,
  PhaseRule,
  StateOf,
  ViewEventOf,
  ViewOf,
} from "./game.ts";
export { legalActions } from "./legal.ts";
export type {
  Action,
  EngineEvent,
  Flow,
  GameEvent,
  Id,
  Match,
  OpenChoice,
  Outcome,
  Played,
  Seat,
  Step,
} from "./match.ts";
export { act, type StartOptions, start } from "./play.ts";
export { type Preview, preview } from "./preview.ts";
export { createRandom, type Random } from "./random.ts";
export { type MatchRecord, makeRecord, parseRecord, type RecordedAction, type Replayed, replay } from "./record.ts";
export type { Miss, MissReason } from "./recorder.ts";
export { type Failure, KnockonError, type Result, unwrap } from "./result.ts";
export { type ActionsOf, type Rulebook, rulebook } from "./rulebook.ts";
export type { ActionRule, ChoiceRule, Limit, Reactor, Replacer, Trigger, Watcher } from "./rules.ts";
export { type Simulation, simulate } from "./simulation.ts";
export { canSample, imagine, type Situation, situationFor } from "./situation.ts";
export { stepsFor, viewFor } from "./view.ts";
