import type { Failure, Seat } from "knockon";
import type { RawData } from "ws";
import { isObject } from "../../core/internal.ts";
import type { ClientMessage, Prospects, ServerMessage } from "../../protocol/messages.ts";
import { type PresenceTracker, presenceOf } from "../cluster/presence.ts";
import { failureOf, refuse, STATUS } from "../errors.ts";
import { checkInput, checkPlain, type InputSchemas, parseInput } from "../input.ts";
import { postChat } from "../lobby/chat.ts";
import type { LobbyDeps } from "../lobby/matches.ts";
import { afterReads, arrivalTime } from "../loop.ts";
import type { ReadDeps } from "../match/reading.ts";
import type { Room, Viewer } from "../match/room.ts";
import { submit } from "../match/submit.ts";
import { prospectsFor } from "../match/updates.ts";
import { readChat } from "../store/queries.ts";
import { hashToken } from "../tokens.ts";
import type { Connection } from "./connection.ts";

export type SessionDeps = ReadDeps & LobbyDeps & { presence: PresenceTracker };

/** With this many messages unanswered, the server stops reading a socket until it has caught up. */
const MAX_UNANSWERED = 32;

/** A match with more sockets than this writes to its spectators in spare time. */
const CROWD = 16;

/** The protocol on one socket, from its hello to its close. */
export class Session implements Viewer {
  seat: Seat | null = null;
  tokenHash: string | null = null;
  presence: string | null = null;
  private readonly deps: SessionDeps;
  private readonly connection: Connection;
  private readonly id: string;
  private readonly schemas: InputSchemas;
  private readonly helloTimer: NodeJS.Timeout;
  /** Set by `hello`, so that messages sent right behind it wait until the seat is known. */
  private joining: Promise<Room> | null = null;
  private room: Room | null = null;
  /** The messages that wait while a welcome is being made, and their length in all. */
  private held: { frames: string[]; length: number } | null = null;
  private unanswered = 0;

  constructor(deps: SessionDeps, schemas: InputSchemas, connection: Connection, id: string) {
    this.deps = deps;
    this.schemas = schemas;
    this.connection = connection;
    this.id = id;
    const { helloMs } = deps.limits;
    this.helloTimer = setTimeout(() => connection.socket.close(1013, `No hello within ${helloMs} ms.`), helloMs);
    connection.socket.on("message", (data, binary) => void this.receive(data, binary));
    connection.socket.on("close", () => this.leave());
  }

  send(frame: string): void {
    const { held, connection } = this;
    if (!held) connection.send(frame, this.seat === null && (this.room?.viewers.size ?? 0) > CROWD);
    else if (held.length > this.deps.limits.maxBufferBytes)
      connection.socket.close(1013, "The match ran ahead of the welcome.");
    else {
      held.frames.push(frame);
      held.length += frame.length;
    }
  }

  private reply(message: ServerMessage): void {
    this.send(JSON.stringify(message));
  }

  dismiss(error: Failure): void {
    this.connection.sendMessage({ type: "error", error, fatal: true });
    this.connection.socket.close(1008, error.code);
    this.leave();
  }

  restart(): void {
    if (this.room) this.welcome(this.room, -1).catch((error) => this.refuseJoin(error));
  }

  private leave(): void {
    clearTimeout(this.helloTimer);
    if (this.room?.leave(this)) this.deps.presence.changedHere(this.room);
  }

  private async receive(data: RawData, binary: boolean): Promise<void> {
    const { connection, deps } = this;
    if (!connection.isOpen) return;
    if (++this.unanswered === MAX_UNANSWERED) connection.socket.pause();
    const arrivedAt = arrivalTime();
    let sent: unknown;
    try {
      const allowed = connection.countMessage();
      // Messages that arrive together are handled together, and so share one commit.
      await afterReads();
      // Parsed even when over the limit, since a refused action must be answered under its key.
      sent = this.decode(data as Buffer, binary);
      if (!allowed) refuse("rate-limited", `A socket may send ${deps.limits.rateLimit} messages a minute.`);
      await this.answer(
        checkInput(this.schemas.message, checkPlain(sent, deps.limits.maxNesting), "message"),
        arrivedAt,
      );
    } catch (thrown) {
      const error = failureOf(thrown, deps.log);
      deps.metrics.refusals.inc({ code: error.code });
      if (isObject(sent) && (sent.type === "act" || sent.type === "walk")) {
        this.reply({ type: "refused", key: typeof sent.key === "string" ? sent.key : undefined, error });
      } else this.reply({ type: "error", error });
    } finally {
      if (this.unanswered-- === MAX_UNANSWERED) connection.socket.resume();
    }
  }

  private decode(data: Buffer, binary: boolean): unknown {
    const { maxFrameBytes } = this.deps.limits;
    // A host's own WebSocket plugin may let larger frames through.
    if (data.length > maxFrameBytes) this.connection.socket.close(1009);
    if (binary || data.length > maxFrameBytes) refuse("bad-request", "A message is JSON, sent as text.");
    return parseInput(data.toString());
  }

  private async answer(message: ClientMessage, arrivedAt: number): Promise<void> {
    const { connection, deps } = this;
    if (message.type === "ping") return connection.sendMessage({ type: "pong" });
    if (message.type === "hello") return this.hello(message);
    if (!this.joining) refuse("bad-request", 'The first message must be { "type": "hello" }.');
    const room = await this.joining;
    const { tokenHash } = this;
    if (message.type === "act") {
      const { version } = await submit(deps, room, { by: "person", tokenHash }, message, arrivedAt);
      this.reply({ type: "accepted", key: message.key, version });
    } else if (message.type === "walk") {
      const answer = await deps.listings.walk(room.snapshot(), room.needSeat(tokenHash), message.walk ?? {});
      this.reply({ type: "drafts", key: message.key, ...answer });
    } else if (message.type === "chat") await postChat(deps, room, message.text, tokenHash);
    else {
      const seen = room.snapshot();
      const legal = await deps.listings.list(seen, room.seatOf(tokenHash));
      this.reply({ type: "legal", version: seen.position?.version ?? 0, ...legal });
    }
  }

  private async hello({ token, since }: { token?: string; since?: number }): Promise<void> {
    if (this.joining) refuse("bad-request", "A socket says hello once.");
    clearTimeout(this.helloTimer);
    this.tokenHash = token === undefined ? null : hashToken(token);
    let welcomed: Promise<void> | undefined;
    this.joining = this.deps.rooms.read(this.id, (room) => {
      this.seat = room.seatOf(this.tokenHash);
      if (!this.connection.isOpen) return room;
      this.room = room;
      room.join(this);
      this.deps.presence.changedHere(room);
      welcomed = this.welcome(room, since);
      return room;
    });
    await this.joining.then(() => welcomed).catch((error) => this.refuseJoin(error));
  }

  /** Describes the room as it is at the call. That may take a while, so what happens meanwhile is held back until then. */
  private async welcome(room: Room, asked: number | undefined): Promise<void> {
    const { deps, seat } = this;
    const held = { frames: [], length: 0 };
    this.held = held;
    this.presence = null;
    const [seen, match, lastChatId] = [room.snapshot(), room.info(), room.lastChatId];
    const { game, position, id } = seen;
    const version = position?.version ?? -1;
    const resumes = asked !== undefined && asked <= version && version - asked <= deps.limits.maxHistory;
    let history = await deps.past.history(seen, seat, resumes ? asked : version);
    if (history.more) history = await deps.past.history(seen, seat, version);
    const lines = lastChatId > 0 ? await deps.db.read((db) => readChat(db, id)) : [];
    const elsewhere = await deps.presence.elsewhere([room]);
    // A restart has begun a newer welcome.
    if (this.held !== held) return;
    const make = (): Prospects | null => position && prospectsFor(game, position, seat, Date.now());
    // For a spectator this calls no rule, so a crowd is spared the cost of the time limit.
    const prospects = seat === null || !position ? make() : deps.rules.run(id, make);
    const presence = presenceOf(room, elsewhere);
    const chat = lines.filter((line) => line.id <= lastChatId);
    const head = JSON.stringify({ type: "welcome", seat, match, presence, chat, ...prospects });
    this.presence = JSON.stringify({ type: "presence", presence });
    this.held = null;
    this.connection.sendWelcome(`${head.slice(0, -1)},`, history.tail);
    for (const frame of held.frames) this.connection.send(frame);
  }

  private refuseJoin(thrown: unknown): void {
    const error = failureOf(thrown, this.deps.log);
    this.deps.metrics.refusals.inc({ code: error.code });
    if (STATUS[error.code] !== 503) this.dismiss(error);
    else {
      this.connection.sendMessage({ type: "error", error });
      this.connection.socket.close(1013, error.code);
    }
  }
}
