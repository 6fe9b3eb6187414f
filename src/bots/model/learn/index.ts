export { type Comparison, compare } from "./compare.ts";
export { type Lesson, merge, practise } from "./practise.ts";
export { newModel } from "./survey.ts";
