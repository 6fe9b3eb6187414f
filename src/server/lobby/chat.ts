import type { ChatLine } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import { revise } from "../match/revise.ts";
import type { Room } from "../match/room.ts";
import { CONFLICT } from "../match/rooms.ts";
import type { Services } from "../services.ts";
import type { Queries } from "../store/schema.ts";

export function say(services: Services, room: Room, text: string, tokenHash: string | null): Promise<ChatLine> {
  return services.rooms.change(room, async () => {
    const seat = room.needSeat(tokenHash);
    const { maxChatLines } = services.limits;
    if (room.lastChatId >= maxChatLines) refuse("chat-full", `A match may have ${maxChatLines} lines of chat.`);
    const line = { id: room.lastChatId + 1, seat, name: room.seats[seat]?.name ?? "", text, at: Date.now() };
    const also = (trx: Queries): Promise<unknown> =>
      trx
        .insertInto("knockon_chat")
        .values({ match_id: room.id, ...line })
        .execute();
    if (!(await revise(services, room, { also }))) return CONFLICT;
    room.lastChatId = line.id;
    room.broadcast({ type: "chat", line });
    return line;
  });
}
