import type { ClientState } from "knockon/client";
import { botName } from "../words.ts";

/** A client's `get`, with its bots named as the lobby names them, wherever the match is played. */
export function withBotNames(get: () => ClientState): () => ClientState {
  // React needs the same object for as long as nothing has changed.
  let given: ClientState;
  let named: ClientState;
  return () => {
    if (get() === given) return named;
    given = get();
    named = { ...given, seats: given.seats.map((seat) => (seat.bot ? { ...seat, name: botName(seat.bot) } : seat)) };
    return named;
  };
}
