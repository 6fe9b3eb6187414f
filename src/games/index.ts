export { type ConnectFourEvent, type ConnectFourState, connectFour } from "./connect-four/index.ts";
export { maze } from "./maze/index.ts";
export type { MazeCell, MazeEvent, MazeShift, MazeState } from "./maze/state.ts";
export type { MazeTile } from "./maze/tiles.ts";
