export { blocksRules } from "./blocks/compiled-rules.ts";
export { blocks } from "./blocks/index.ts";
export type { BlocksEvent, BlocksState } from "./blocks/types.ts";
export { type ConnectFourEvent, type ConnectFourState, connectFour } from "./connect-four/index.ts";
export type { Card as LanesCard } from "./lanes/card.ts";
export { CARDS as LANES_CARDS, type CardId as LanesCardId, DECKS as LANES_DECKS } from "./lanes/cards.ts";
export { lanes } from "./lanes/index.ts";
export {
  type Drone as LanesDrone,
  type Event as LanesEvent,
  LIMITS as LANES_LIMITS,
  type State as LanesState,
} from "./lanes/state.ts";
export { attackOf as lanesAttack, speedOf as lanesSpeed } from "./lanes/stats.ts";
export { maze } from "./maze/index.ts";
export { pathfinder } from "./maze/pathfinder.ts";
export { type MazePuzzle, mazePuzzle } from "./maze/puzzle.ts";
export { type MazeLimits, type MazeSolution, type MazeTurn, solveMaze } from "./maze/solve.ts";
export type { MazeCell, MazeEvent, MazeShift, MazeState } from "./maze/state.ts";
export type { MazeTile } from "./maze/tiles.ts";
