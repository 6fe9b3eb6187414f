export { type Scenario, type ScenarioOptions, scenario } from "./scenario.ts";
export { strict } from "./strict.ts";
export { printSteps } from "./tree.ts";
