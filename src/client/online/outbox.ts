// Keeps each request until the server has answered it, so that it can be sent again after a reconnection.
import type { Result } from "knockon";
import { checkJson, fail } from "../../core/internal.ts";
import type { ClientMessage } from "../../protocol/messages.ts";

type Request = Extract<ClientMessage, { type: "act" | "walk" }>;

/** Requests that have yet to settle. Each has a key, by which the server applies an action once however often it is sent. */
export interface Outbox {
  add<T>(request: Request): Promise<Result<T>>;
  /** Sends them all again. */
  flush(): void;
  settle(key: string | undefined, result: Result<unknown>): void;
  settleAll(result: Result<never>): void;
}

/** 64 random bits, in at most 13 characters. */
export const randomText = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A refusal if JSON would change the value on its way, as it turns Infinity into null. */
export function notJson(value: unknown, code: string, name: string): Result<never> | null {
  try {
    checkJson(value, name);
    return null;
  } catch (error) {
    return fail(code, (error as Error).message);
  }
}

/** `changed` is told whether any action is unsettled. */
export function makeOutbox(
  send: (message: ClientMessage) => void,
  timeoutMs: number,
  changed: (pending: boolean) => void,
): Outbox {
  const open = new Map<string | undefined, { message: ClientMessage; end(result: Result<unknown>): void }>();
  let actions = 0;
  return {
    add: <T>(request: Request) =>
      new Promise<Result<T>>((resolve) => {
        const key = randomText();
        const acts = request.type === "act";
        // A copy, since it may be sent again after the caller has changed its own.
        const message = JSON.parse(JSON.stringify({ ...request, key }));
        const end = (result: Result<unknown>): void => {
          clearTimeout(timer);
          open.delete(key);
          if (acts) changed(--actions > 0);
          resolve(result as Result<T>);
        };
        const unconfirmed = fail(
          "unconfirmed",
          `The server did not answer.${acts ? " The action may have counted." : ""}`,
        );
        const timer = setTimeout(end, timeoutMs, unconfirmed);
        open.set(key, { message, end });
        if (acts) changed(++actions > 0);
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
