import type { Action, Result } from "knockon";
import { fail } from "../../core/internal.ts";
import type { ClientMessage } from "../../protocol/messages.ts";

/** Actions that have yet to settle. Each has a key, by which the server applies it once however often it is sent. */
export interface Outbox {
  add(version: number, action: Action): Promise<Result<null>>;
  /** Sends them all again. */
  flush(): void;
  settle(key: string | undefined, result: Result<null>): void;
  settleAll(result: Result<null>): void;
}

/** 64 random bits, in at most 13 characters. */
export const randomText = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export function makeOutbox(
  send: (message: ClientMessage) => void,
  timeoutMs: number,
  changed: (pending: boolean) => void,
): Outbox {
  const open = new Map<string | undefined, { message: ClientMessage; end(result: Result<null>): void }>();
  return {
    add: (version, action) =>
      new Promise((resolve) => {
        const key = randomText();
        const message: ClientMessage = { type: "act", version, action, key };
        const end = (result: Result<null>): void => {
          clearTimeout(timer);
          open.delete(key);
          changed(open.size > 0);
          resolve(result);
        };
        const unconfirmed = fail("unconfirmed", "The server did not answer. The action may have counted.");
        const timer = setTimeout(end, timeoutMs, unconfirmed);
        open.set(key, { message, end });
        changed(true);
        send(message);
      }),
    flush() {
      for (const { message } of open.values()) send(message);
    },
    settle: (key, result) => open.get(key)?.end(result),
    settleAll(result) {
      for (const { end } of [...open.values()]) end(result);
    },
  };
}
