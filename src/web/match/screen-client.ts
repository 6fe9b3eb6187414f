import type { Failure, Result } from "knockon";
import type { ClientState, MatchClient } from "knockon/client";
import { guardAgainstRepeat } from "../shell/repeat-guard.ts";
import { botName } from "../words.ts";

/** The client as boards get it. Whichever control acts, a second tap is guarded against and `onResult` hears the answer. */
export function clientForScreen(client: MatchClient, onResult: (failure: Failure | null) => void): MatchClient {
  const reported =
    <Args extends unknown[]>(send: (...args: Args) => Promise<Result<null>>) =>
    async (...args: Args): Promise<Result<null>> => {
      guardAgainstRepeat();
      onResult(null);
      const result = await send(...args);
      if (!result.ok) onResult(result.error);
      return result;
    };
  return {
    ...client,
    get: withBotNames(client.get),
    submit: reported(client.submit),
    undo: reported(client.undo),
    resign: reported(client.resign),
  };
}

/** A client's `get`, with its bots named as the lobby names them, wherever the match is played. */
function withBotNames(get: () => ClientState): () => ClientState {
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
