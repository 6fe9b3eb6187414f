import { once } from "node:events";
import { expect, onTestFinished, vi } from "vitest";
import WebSocket from "ws";
import { applyUpdate } from "../../../src/protocol/patch.ts";

/** Waits, for as long as a busy machine may need, until `check` stops throwing. */
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 40_000, interval: 20 });

export const add = (input = 1) => ({ type: "add", input });

/** A server as a client sees it. */
export function wire(url: string) {
  async function call(name: string, { token, body, raw, headers } = {}) {
    const [method, path] = name.split(" ");
    const sent = raw ?? JSON.stringify(body);
    const response = await fetch(`${url}/api${path}`, {
      method,
      body: sent,
      headers: {
        ...(sent !== undefined && { "content-type": "application/json" }),
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...headers,
      },
    });
    const text = await response.text();
    const json = text ? JSON.parse(text) : undefined;
    return { status: response.status, body: json, text, headers: response.headers, code: json?.error?.code };
  }

  async function ok(name: string, options = {}) {
    const { status, body, text } = await call(name, options);
    expect(status, text).toBeLessThan(300);
    return body;
  }

  /** A match whose seats are filled in order: by a person for a name, and by a bot for an object. */
  async function table(game: string, players: unknown[] = ["Ann", "Bob"], settings = {}) {
    const { id, hostToken } = await ok("POST /matches", { body: { game, seats: players.length, ...settings } });
    const tokens: string[] = [];
    for (const player of players.filter((some) => some !== null)) {
      const asked = typeof player === "string" ? { body: { name: player } } : { body: player, token: hostToken };
      tokens.push((await ok(`POST /matches/${id}/seats`, asked)).token);
    }
    return { id, hostToken, tokens };
  }

  /** A socket that keeps all that it hears. With `hello`, it resolves once that has been answered. */
  async function open(id: string, hello: object | null = {}, options = {}) {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/matches/${id}/live`, options);
    onTestFinished(() => socket.terminate());
    const tap = {
      socket,
      frames: [] as string[],
      heard: [],
      steps: [],
      versions: [] as number[],
      situation: null,
      closed: new Promise<number>((resolve) => socket.on("close", resolve)),
      send: (message) => socket.send(JSON.stringify(message)),
      all: (type: string) => tap.heard.filter((message) => message.type === type),
      /** Sends a message, and gives the answer that follows. */
      async ask(message) {
        const from = tap.heard.length;
        tap.send(message);
        for (;;) {
          const answer = tap.heard.slice(from).find(({ type }) => !["update", "presence", "match"].includes(type));
          if (answer) return answer;
          await once(socket, "message");
        }
      },
    };
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const message = JSON.parse(String(data));
      tap.frames.push(String(data));
      tap.heard.push(message);
      if (message.type === "welcome") tap.situation = message.situation;
      for (const update of message.type === "update" ? [message] : (message.updates ?? [])) {
        const { steps, situation } = applyUpdate(tap.situation, update);
        tap.situation = situation;
        tap.steps.push(...steps);
        tap.versions.push(update.version);
      }
    });
    await once(socket, "open");
    if (hello) await tap.ask({ type: "hello", ...hello });
    return tap;
  }

  return {
    url,
    call,
    ok,
    table,
    open,
    state: (id: string, token?: string) => ok(`GET /matches/${id}`, { token }),
    act: (id: string, token: string | undefined, version: number, action: unknown, key?: string) =>
      call(`POST /matches/${id}/actions`, { token, body: { version, action, key } }),
    metric: async (name: string) =>
      Number((await (await fetch(`${url}/metrics`)).text()).split(`\nknockon_${name} `)[1]?.split("\n")[0] ?? 0),
  };
}
