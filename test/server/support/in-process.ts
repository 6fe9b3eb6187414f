import { setImmediate } from "node:timers/promises";
import { createServer } from "knockon/server";
import { expect, onTestFinished } from "vitest";
import { TEST_LIMITS } from "./harness.ts";

/** Polls until `check` gives something. The test's own timeout ends it, so it needs no timer. */
export async function poll<T>(check: () => T | Promise<T>) {
  for (;;) {
    const found = await check();
    if (found) return found;
    await setImmediate();
  }
}

/** A server with no socket, whose matches are played by injected requests. */
export async function inProcess(games, db = ":memory:", options = {}) {
  const errors: string[] = [];
  const onRuleError = ({ message }) => void errors.push(message);
  const app = await createServer({
    db,
    games,
    app: false,
    logger: { level: "silent" },
    onRuleError,
    limits: TEST_LIMITS,
    ...options,
  });
  onTestFinished(() => app.close());
  async function call(name: string, token?: string, payload?: object) {
    const [method, path] = name.split(" ");
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    return (await app.inject({ method: method as "GET", url: `/api${path}`, headers, payload })).json();
  }
  const at = ({ id, tokens }) => {
    const state = (seat?: number) => call(`GET /matches/${id}?legal=false`, tokens[seat]);
    return {
      id,
      tokens,
      state,
      listed: (seat: number) => call(`GET /matches/${id}`, tokens[seat]),
      walk: (seat: number, walk = {}) => call(`POST /matches/${id}/drafts`, tokens[seat], walk),
      updates: async (seat?: number, since = 0) =>
        (await call(`GET /matches/${id}/history?since=${since}`, tokens[seat])).updates,
      /** Gives "ok", or the code of the refusal. */
      async act(seat: number, type: string, input: unknown = null, version?: number) {
        const body = { version: version ?? (await state(seat)).version, action: { type, input } };
        return (await call(`POST /matches/${id}/actions`, tokens[seat], body)).error?.code ?? "ok";
      },
      reaches: (version: number) => poll(async () => (await state()).version >= version),
    };
  };
  async function table(game: string, seats: number, settings = {}) {
    const { id, error } = await call("POST /matches", undefined, { game, seats, ...settings });
    expect(error).toBeUndefined();
    const tokens: string[] = [];
    while (tokens.length < seats)
      tokens.push((await call(`POST /matches/${id}/seats`, undefined, { name: "P" })).token);
    return at({ id, tokens });
  }
  return { app, call, at, table, errors };
}
