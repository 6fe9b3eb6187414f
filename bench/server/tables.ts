// Thin clients of both servers. Each speaks its server's own protocol, and keeps nothing that it need not.
import { once } from "node:events";
import type { Socket } from "node:net";
import { type Action, createRandom, simulate, start, unwrap } from "knockon";
import type { MatchCreated, SeatTaken, ServerMessage } from "knockon/client";
import { connectFour } from "knockon/games";
import WebSocket from "ws";
import { post } from "./launch.ts";

/** A match of two seats, each with a socket. */
export interface Table {
  readonly id: string;
  /** Resolves once both seats have heard of the action. The seats alternate, from seat 0. */
  play(version: number, action: Action): Promise<void>;
  /** All that has crossed both sockets, both ways, with the frames' headers. */
  bytes(): number;
  close(): void;
}

/** The actions of a random game of Connect Four. */
export function randomGame(seed: string): Action[] {
  const random = createRandom(seed);
  const simulation = simulate(connectFour, unwrap(start(connectFour, { seed })).match);
  const actions: Action[] = [];
  while (!simulation.match.outcome) {
    const action = simulation.randomAction(random);
    simulation.apply(action);
    actions.push(action);
  }
  return actions;
}

/** Counts down the messages that an action, or a greeting, must bring. */
class Awaited {
  private left = 0;
  private done = (): void => {};

  expect(count: number): Promise<void> {
    this.left = count;
    return new Promise((resolve) => {
      this.done = resolve;
    });
  }

  heard(): void {
    if (--this.left === 0) this.done();
  }
}

async function openSocket(url: string, hear: (text: string, socket: WebSocket) => void): Promise<[WebSocket, Socket]> {
  const socket = new WebSocket(url.replace("http", "ws"));
  socket.on("message", (data) => hear(String(data), socket));
  const [[response]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  return [socket, response.socket];
}

function tableOf(id: string, lines: [WebSocket, Socket][], play: Table["play"]): Table {
  return {
    id,
    play,
    bytes: () => lines.reduce((sum, [, stream]) => sum + stream.bytesRead + stream.bytesWritten, 0),
    close() {
      for (const [socket] of lines) socket.terminate();
    },
  };
}

export async function knockonTable(url: string, game = "connect-four", options: unknown = {}): Promise<Table> {
  const { id } = await post<MatchCreated>(`${url}/api/matches`, { game, seats: 2, options });
  const path = `${url}/api/matches/${id}`;
  const seats = [
    await post<SeatTaken>(`${path}/seats`, { name: "A" }),
    await post<SeatTaken>(`${path}/seats`, { name: "B" }),
  ];
  const awaited = new Awaited();
  const hear = (text: string): void => {
    const { type } = JSON.parse(text) as ServerMessage;
    if (type === "refused" || type === "error") throw new Error(text);
    if (type === "welcome" || type === "update" || type === "accepted") awaited.heard();
  };
  const lines = await Promise.all(seats.map(() => openSocket(`${path}/live`, hear)));
  for (const { seat, token } of seats) lines[seat][0].send(JSON.stringify({ type: "hello", token }));
  await awaited.expect(2);
  return tableOf(id, lines, (version, action) => {
    // A key as long as the client's longest.
    const key = String(version).padStart(13, "k");
    lines[version % 2][0].send(JSON.stringify({ type: "act", version, action, key }));
    return awaited.expect(3);
  });
}

/** The peer's client speaks Socket.IO: "40" joins a namespace, "42" is an event, and "2" a ping. */
export async function peerTable(url: string): Promise<Table> {
  const lobby = `${url}/games/connect-four`;
  const { matchID } = await post<{ matchID: string }>(`${lobby}/create`, { numPlayers: 2 });
  const awaited = new Awaited();
  const event = (...parts: unknown[]): string => `42/connect-four,${JSON.stringify(parts)}`;
  const lines: [WebSocket, Socket][] = [];
  const secrets: string[] = [];
  for (const playerID of ["0", "1"]) {
    const { playerCredentials } = await post<{ playerCredentials: string }>(`${lobby}/${matchID}/join`, {
      playerID,
      playerName: "A",
    });
    const synced = awaited.expect(1);
    const line = await openSocket(`${url}/socket.io/?EIO=4&transport=websocket`, (text, socket) => {
      if (text === "2") socket.send("3");
      else if (text.startsWith("0")) socket.send("40/connect-four,");
      else if (text.startsWith("40")) socket.send(event("sync", matchID, playerID, playerCredentials, 2));
      else if (/^42[^,]*,\["(sync|update)"/.test(text)) awaited.heard();
    });
    await synced;
    lines.push(line);
    secrets.push(playerCredentials);
  }
  return tableOf(matchID, lines, (version, { type, input }) => {
    const playerID = String(version % 2);
    const payload = { type, args: [input], playerID, credentials: secrets[version % 2] };
    lines[version % 2][0].send(event("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID));
    return awaited.expect(2);
  });
}
