// What the other folders of src may use of the core besides its public entry point. Nothing here is a promise to users.

export { asList, compiledOf, type Driver } from "./define/compile.ts";
export type { Hearable, Heard } from "./define/rulebook.ts";
export { copy, equal, isObject, quote, type Tree } from "./json/json.ts";
export { snapshot } from "./json/snapshot.ts";
export { badState, checkTree } from "./json/validate.ts";
export type { Lineage, LiveMatch, Task, Watch } from "./model/engine-state.ts";
export { blame, fail, misuse, refusal } from "./model/result.ts";
export type { TypeOf, Visible } from "./model/rules.ts";
export { endCall } from "./model/running.ts";
export { chanceUsed, engineOf, positionOf } from "./play/inspect.ts";
export { checkAction, checkSeat } from "./play/legal.ts";
export { stuck } from "./play/play.ts";
export { admit, halt, schedule } from "./resolve/agenda.ts";
export { takeStoppedRule } from "./resolve/context.ts";
export type { Run } from "./resolve/run.ts";
export { closeStep, openStep } from "./resolve/step.ts";
export { sampleMatch } from "./secrets/situation.ts";
