// Which of a game's functions is running outside a cascade. A host that stops a rule by force gets no exception and
// no stack, so this is all that it has to name the rule by. Inside a cascade, the `Run` knows.

const call = { part: "", owner: "" };

/** Call it just before one of the game's functions: `beginCall("choices", 'action "drop"')`. */
export function beginCall(part: string, owner: string): void {
  call.part = part;
  call.owner = owner;
}

/** Passes on what that function returned. */
export function endCall<T>(result: T): T {
  call.part = "";
  return result;
}

/** The call that has begun and not ended, if there is one. */
export const openCall = (): string | null => (call.part === "" ? null : `${call.part} of ${call.owner}`);
