// The clients of the mixed load. They share the machine with the server, so they use `node:http`, which takes a fraction
// of the CPU time that `fetch` does.
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import type { Action } from "knockon";
import type { CreateMatch, MatchCreated, SeatTaken, ServerMessage, Walk } from "knockon/client";
import WebSocket from "ws";

/** Everyone takes a second over a move, and has five. */
export const PACE_MS = 1000;
export const clock = { moveMs: 5000 };

export const WIDE = { game: "connect-four", options: { columns: 12, rows: 12 } };

/** Milliseconds, on a clock that all the machine's processes share. */
export const now = (): number => Number(process.hrtime.bigint()) / 1e6;

type Message<Type> = Extract<ServerMessage, { type: Type }>;

export type Table = Awaited<ReturnType<ReturnType<typeof peopleAt>["twoPeople"]>>;

export function peopleAt(url: string) {
  async function post<Answer>(path: string, body: unknown, token?: string): Promise<Answer> {
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const sent = request(`${url}/api${path}`, { method: "POST", headers }).end(JSON.stringify(body));
    const [response] = await once(sent, "response");
    return (await json(response)) as Answer;
  }

  async function openSocket(id: string, hello: object): Promise<WebSocket> {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/matches/${id}/live`);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", ...hello }));
    await once(socket, "message");
    return socket;
  }

  /** A person in a seat. `next` gives the next message of a type, and fails on a refusal. */
  async function sit(id: string) {
    const { token } = await post<SeatTaken>(`/matches/${id}/seats`, { name: "A" });
    const socket = await openSocket(id, { token });
    socket.on("message", (data) => {
      const message = JSON.parse(String(data)) as ServerMessage;
      if (message.type === "refused" || message.type === "error") throw new Error(String(data));
      socket.emit(`said ${message.type}`, message);
    });
    const next = async <Type extends string>(type: Type): Promise<Message<Type>> =>
      (await once(socket, `said ${type}`))[0];
    function act(version: number, action: Action): Promise<unknown> {
      socket.send(JSON.stringify({ type: "act", version, action }));
      return next("accepted");
    }
    function legal(): Promise<Message<"legal">> {
      socket.send('{"type":"legal"}');
      return next("legal");
    }
    function walk(asked: Walk): Promise<Message<"drafts">> {
      socket.send(JSON.stringify({ type: "walk", walk: asked }));
      return next("drafts");
    }
    return { socket, act, legal, walk };
  }

  const create = (match: CreateMatch): Promise<MatchCreated> => post("/matches", { seats: 2, ...match });

  async function twoPeople(match: CreateMatch) {
    const { id } = await create(match);
    return { id, seats: [await sit(id), await sit(id)] };
  }

  return { post, create, openSocket, sit, twoPeople };
}
