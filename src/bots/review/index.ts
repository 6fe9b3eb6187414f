// Reviews and hints, for the `review` command and the app.
export { DECLINE } from "../moves/options.ts";
export { bestAction } from "./advice.ts";
export { finalChances } from "./chances.ts";
export { type ReviewedAction, type Reviewer, reviewerOf } from "./reviewer.ts";
