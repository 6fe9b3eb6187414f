import type { ChatLine } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import { type Revision, revise } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { CONFLICT } from "../match/rooms.ts";
import type { LobbyDeps } from "./matches.ts";

export function postChat(deps: LobbyDeps, room: Room, text: string, tokenHash: string | null): Promise<ChatLine> {
  return deps.rooms.change(room, async () => {
    const seat = room.needSeat(tokenHash);
    const { maxChatLines } = deps.limits;
    if (room.lastChatId >= maxChatLines) refuse("chat-full", `A match may have ${maxChatLines} lines of chat.`);
    const line = { id: room.lastChatId + 1, seat, name: room.seats[seat]?.name ?? "", text, at: Date.now() };
    const row = { match_id: room.id, ...line };
    const revision: Revision = { also: (trx) => trx.insertInto("knockon_chat").values(row).execute() };
    if (!(await revise(deps, room, revision))) return CONFLICT;
    room.addChat(line);
    return line;
  });
}
