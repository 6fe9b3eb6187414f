export type { ChatMessage, ClientState, MatchClient, Occupant, SeatClock, StepOf, Update } from "./client.ts";
export { type LocalOptions, type LocalSeat, type LocalTurn, playLocally } from "./local.ts";
export {
  type Cue,
  createPlayer,
  type Player,
  type PlayerSettings,
  type PlayerState,
  type Position,
  type StepAnimation,
} from "./player.ts";
export { type ReplayOptions, replayHistory, replayRecord } from "./replay.ts";
export type { Store } from "./store.ts";
