// What the other folders of src may use of the core besides its public entry point. Nothing here is a promise to users.

export { asList, compiledOf, type Driver } from "./define/compile.ts";
export { type Engine, engineFor } from "./define/engine-ref.ts";
export type { Hearable, Heard } from "./define/rulebook.ts";
export { isAnytime, traitsOf } from "./define/traits.ts";
export { copy, copyFields, distinct, equal, isObject, keyOf, quote, type Tree } from "./json/json.ts";
export { badState, checkJson, checkTree } from "./json/validate.ts";
export { type Lineage, type LiveMatch, type Watch, withState } from "./model/engine-state.ts";
export { type Checked, type FormLogic, type InputTest, ORDERED_TRIES, RANDOM_TRIES } from "./model/form.ts";
export { blame, fail, misuse, refusal, stuck } from "./model/result.ts";
export type { TypeOf, Visible } from "./model/rules.ts";
export { endCall } from "./model/running.ts";
export { isCooperative } from "./model/teams.ts";
export { advanceLogged } from "./play/advance.ts";
export {
  chanceUsed,
  checkLegal,
  comparable,
  engineOf,
  positionOf,
  renewChance,
  withOtherChance,
} from "./play/inspect.ts";
export { checkAction, checkSeat, listUpTo } from "./play/legal.ts";
export { otherwiseFor, questionFor, soleAnswer, timeoutActionFor } from "./play/timeouts.ts";
export { findIdleAgain } from "./resolve/active.ts";
export { admit, halt, scheduleFrom } from "./resolve/agenda.ts";
export { takeStoppedRule } from "./resolve/context.ts";
export type { Run } from "./resolve/run.ts";
export { closeStep, openStep } from "./resolve/step.ts";
export { sampleMatch } from "./secrets/situation.ts";
