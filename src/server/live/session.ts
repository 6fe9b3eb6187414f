import type { Failure, Seat } from "knockon";
import type { RawData } from "ws";
import { isObject } from "../../core/internal.ts";
import type { ClientMessage } from "../../protocol/messages.ts";
import { presenceOf } from "../cluster/presence.ts";
import { failureOf, refuse, STATUS } from "../errors.ts";
import { checkInput, checkPlain, type InputSchemas, parseInput } from "../input.ts";
import { say } from "../lobby/chat.ts";
import { afterReads } from "../loop.ts";
import { glimpse, historySince } from "../match/reading.ts";
import type { Room, Viewer } from "../match/room.ts";
import { guarded } from "../match/rules.ts";
import { submit } from "../match/submit.ts";
import { prospectsFor } from "../match/updates.ts";
import type { Services } from "../services.ts";
import { readChat } from "../store/queries.ts";
import { hashToken } from "../tokens.ts";
import type { Line } from "./line.ts";

/** With this many messages unanswered, the server stops reading a socket until it has caught up. */
const MAX_UNANSWERED = 32;

/** What one socket says and hears, from its hello to its close. */
export class Session implements Viewer {
  seat: Seat | null = null;
  tokenHash: string | null = null;
  presence = "";
  private readonly services: Services;
  private readonly line: Line;
  private readonly id: string;
  private readonly schemas: InputSchemas;
  private readonly patience: NodeJS.Timeout;
  /** Set by `hello`, so that messages sent right behind it wait for the welcome. */
  private joining: Promise<Room> | null = null;
  private room: Room | null = null;
  private unanswered = 0;

  constructor(services: Services, schemas: InputSchemas, line: Line, id: string) {
    this.services = services;
    this.schemas = schemas;
    this.line = line;
    this.id = id;
    const { helloMs } = services.limits;
    this.patience = setTimeout(() => line.socket.close(1013, `No hello within ${helloMs} ms.`), helloMs);
    line.socket.on("message", (data, binary) => void this.hear(data, binary));
    line.socket.on("close", () => this.leave());
  }

  send(frame: string): void {
    this.line.send(frame);
  }

  dismiss(error: Failure): void {
    this.line.tell({ type: "error", error, fatal: true });
    this.line.socket.close(1008, error.code);
    this.leave();
  }

  restart(): void {
    const { room } = this;
    if (!room?.viewers.delete(this)) return;
    room.queue(() => this.welcome(room, -1)).catch((error) => this.turnAway(error));
  }

  private leave(): void {
    clearTimeout(this.patience);
    if (this.room?.viewers.delete(this)) this.services.presence.changedHere(this.room);
  }

  private async hear(data: RawData, binary: boolean): Promise<void> {
    const { line, services } = this;
    if (!line.isOpen) return;
    if (++this.unanswered === MAX_UNANSWERED) line.socket.pause();
    let sent: unknown;
    try {
      const allowed = line.count();
      // A crowd of messages then takes each stage together, while that stage's code is in the processor's caches.
      await afterReads();
      // Read even so, since a refused action must be answered under its key.
      sent = this.decode(data as Buffer, binary);
      if (!allowed) refuse("rate-limited", `A socket may send ${services.limits.rateLimit} messages a minute.`);
      await this.answer(checkInput(this.schemas.message, checkPlain(sent, services.limits.maxNesting), "message"));
    } catch (thrown) {
      const error = failureOf(thrown, services.log);
      services.metrics.refusals.inc({ code: error.code });
      if (isObject(sent) && sent.type === "act") {
        line.tell({ type: "refused", key: typeof sent.key === "string" ? sent.key : undefined, error });
      } else line.tell({ type: "error", error });
    } finally {
      if (this.unanswered-- === MAX_UNANSWERED) line.socket.resume();
    }
  }

  private decode(data: Buffer, binary: boolean): unknown {
    const { maxFrameBytes } = this.services.limits;
    // A host's own WebSocket plugin may let larger frames through.
    if (data.length > maxFrameBytes) this.line.socket.close(1009);
    if (binary || data.length > maxFrameBytes) refuse("bad-request", "A message is JSON, sent as text.");
    return parseInput(data.toString());
  }

  private async answer(message: ClientMessage): Promise<void> {
    const { line, services } = this;
    if (message.type === "ping") return line.tell({ type: "pong" });
    if (message.type === "hello") return this.hello(message);
    if (!this.joining) refuse("bad-request", 'The first message must be { "type": "hello" }.');
    const room = await this.joining;
    const { tokenHash } = this;
    if (message.type === "act") {
      const { version } = await submit(services, room, { by: "person", tokenHash }, message);
      line.tell({ type: "accepted", key: message.key, version });
    } else if (message.type === "chat") await say(services, room, message.text, tokenHash);
    else {
      const seen = glimpse(room);
      const legal = await services.listings.list(seen, room.seatOf(tokenHash));
      line.tell({ type: "legal", version: seen.progress?.version ?? 0, ...legal });
    }
  }

  private async hello({ token, since }: { token?: string; since?: number }): Promise<void> {
    if (this.joining) refuse("bad-request", "A socket says hello once.");
    clearTimeout(this.patience);
    this.tokenHash = token === undefined ? null : hashToken(token);
    this.joining = this.services.rooms.read(this.id, (room) => this.welcome(room, since));
    await this.joining.catch((error) => this.turnAway(error));
  }

  /** Runs in the room's queue, so that no version falls between the welcome and the first update. */
  private async welcome(room: Room, asked: number | undefined): Promise<Room> {
    const { services, line } = this;
    const { game, progress, id } = room;
    const seat = room.seatOf(this.tokenHash);
    const version = progress?.version ?? -1;
    const resumes = asked !== undefined && asked <= version && version - asked <= services.limits.maxHistory;
    const history = await historySince(services, room, seat, resumes ? asked : version);
    const chat = room.lastChatId > 0 ? await services.db.read((db) => readChat(db, id)) : [];
    const elsewhere = await services.presence.elsewhere([room]);
    const prospects = progress && guarded(services, id, () => prospectsFor(game, progress, seat, Date.now()));
    if (!line.isOpen) return room;
    this.seat = seat;
    this.room = room;
    room.viewers.add(this);
    services.presence.changedHere(room);
    const presence = presenceOf(room, elsewhere);
    this.presence = JSON.stringify({ type: "presence", presence });
    // Lines that another node has just added are yet to be broadcast here.
    const known = chat.filter((said) => said.id <= room.lastChatId);
    line.tell({ type: "welcome", seat, match: room.info(), presence, chat: known, ...history, ...prospects });
    return room;
  }

  private turnAway(thrown: unknown): void {
    const error = failureOf(thrown, this.services.log);
    this.services.metrics.refusals.inc({ code: error.code });
    if (STATUS[error.code] !== 503) this.dismiss(error);
    else {
      this.line.tell({ type: "error", error });
      this.line.socket.close(1013, error.code);
    }
  }
}
