export type { ClientState, MatchClient, Occupant, SeatClock, StepOf, Update } from "./client.ts";
export type { SocketLike } from "./link.ts";
export { createLobby, type Lobby, type LobbyOptions } from "./lobby.ts";
export { type LocalOptions, type LocalSeat, type LocalTurn, playLocally } from "./local.ts";
export type {
  BotSeat,
  ChatLine,
  ClientMessage,
  ClockRule,
  CreateMatch,
  ErrorAnswer,
  GameInfo,
  History,
  MatchCreated,
  MatchInfo,
  MatchPage,
  MatchQuery,
  MatchState,
  MatchStatus,
  PackedStep,
  Patch,
  Presence,
  Prospects,
  RematchTaken,
  SeatBot,
  SeatInfo,
  SeatTaken,
  SeenFlow,
  ServerMessage,
  StepsAnswer,
  Submit,
  TakeSeat,
  Update as PackedUpdate,
  Welcome,
} from "./messages.ts";
export { type ConnectOptions, connect } from "./online.ts";
export { applyPatch, applyUpdate } from "./patch.ts";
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
