export type {
  BotSeat,
  ChatLine,
  ClientMessage,
  ClockRule,
  CreateMatch,
  Deadline,
  Departure,
  Draft,
  DraftsAnswer,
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
  PackedUpdate,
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
  Walk,
  Welcome,
} from "../protocol/messages.ts";
export { applyUpdate } from "../protocol/patch.ts";
export type { ClientState, MatchClient, Occupant, SeatClock, StepOf, Update } from "./client.ts";
export type { LocalTurn, Think } from "./local/bots.ts";
export { type LocalOptions, type LocalSeat, playLocally } from "./local/local.ts";
export type { SocketLike } from "./online/link.ts";
export { createLobby, type Lobby, type LobbyOptions } from "./online/lobby.ts";
export { type ConnectOptions, connect } from "./online/online.ts";
export { createPlayer } from "./player/player.ts";
export type {
  Cue,
  Player,
  PlayerSettings,
  PlayerState,
  Position,
  StepAnimation,
} from "./player/types.ts";
export { type ReplayOptions, replayHistory, replayRecord } from "./replay.ts";
export type { Store } from "./store.ts";
