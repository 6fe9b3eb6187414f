export { type ActionsOf, type Rulebook, rulebook } from "./define/rulebook.ts";
export { type MayAbout, RESIGN, UNDO } from "./model/built-in.ts";
export type { Context, EventOfType, SetupContext } from "./model/context.ts";
export type { Form, Prompt } from "./model/form.ts";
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
} from "./model/game.ts";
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
} from "./model/match.ts";
export { type Failure, KnockonError, type Result, unwrap } from "./model/result.ts";
export type { ActionRule, ChoiceRule, Limit, Reactor, Replacer, Trigger, Watcher } from "./model/rules.ts";
export type { Script, Scripted, ScriptFlow } from "./model/script.ts";
export { type Advanced, advance, canUndo, type Timeline } from "./play/advance.ts";
export { type Explained, explain } from "./play/explain.ts";
export { legalActions } from "./play/legal.ts";
export { act, type StartOptions, start } from "./play/play.ts";
export { openActions, promptFor } from "./play/prompt.ts";
export type { OpenAction, Prompted } from "./play/prompter.ts";
export {
  type MatchRecord,
  makeRecord,
  parseRecord,
  type RecordedAction,
  type Replayed,
  replay,
} from "./play/record.ts";
export { type Simulation, simulate } from "./play/simulation.ts";
export { createRandom, type Random } from "./random/random.ts";
export type { Miss, MissPlace, MissReason } from "./resolve/misses.ts";
export { situationFor } from "./secrets/guess.ts";
export { type Preview, preview } from "./secrets/preview.ts";
export { canSample, imagine, type Situation } from "./secrets/situation.ts";
export { stepsFor, viewFor } from "./secrets/view.ts";
