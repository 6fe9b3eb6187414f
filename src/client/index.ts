export type { ClientState, MatchClient, Occupant, SeatClock, StepOf, Update } from "./client.ts";
export type { SocketLike } from "./link.ts";
export { createLobby, type Lobby, type LobbyOptions } from "./lobby.ts";
export { type LocalOptions, type LocalSeat, playLocally } from "./local.ts";
export type { LocalTurn, Think } from "./local-bots.ts";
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
  PackedActions,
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
export { applyUpdate } from "./patch.ts";
export { createPlayer } from "./player.ts";
export type {
  Cue,
  Player,
  PlayerSettings,
  PlayerState,
  Position,
  StepAnimation,
} from "./player-types.ts";
export { type ReplayOptions, replayHistory, replayRecord } from "./replay.ts";
export type { Store } from "./store.ts";
