import { type Action, RESIGN, type Seat } from "knockon";
import type { Submit } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import type { Services } from "../services.ts";
import { SNAPSHOT_EVERY, writeSnapshot } from "./log.ts";
import { deadlineOf, type Move, type Progress, proceed, timeLeft } from "./progress.ts";
import type { Room } from "./room.ts";
import { CONFLICT } from "./rooms.ts";
import { accepted, guarded } from "./rules.ts";
import { framesFor } from "./updates.ts";

/** Who submits: a person by a token, a bot of the server's, or the clock on behalf of a seat. */
type Actor =
  | { readonly by: "person"; readonly tokenHash: string | null }
  | { readonly by: "bot" | "clock"; readonly seat: Seat; readonly fallback: string | null };

interface Submitted {
  readonly seat: Seat;
  readonly version: number;
  /** Null if the key had been used, and nothing was done. */
  readonly steps: Move["steps"] | null;
}

/** The one way into a match's log. It resolves once the action is durable and has been broadcast. */
export function submit(services: Services, room: Room, actor: Actor, submission: Submit): Promise<Submitted> {
  return services.rooms.change(room, () => attempt(services, room, actor, submission));
}

// Not a closure: V8 drops a closure's optimised code at any full collection that finds no instance of it alive.
async function attempt(
  services: Services,
  room: Room,
  actor: Actor,
  submission: Submit,
): Promise<Submitted | typeof CONFLICT> {
  const { game, id, row, progress: before } = room;
  const person = actor.by === "person";
  const seat = person ? room.needSeat(actor.tokenHash) : actor.seat;
  // A key belongs to one token, so that neither another seat nor this seat's next holder can collide with it.
  const key = person && submission.key !== undefined ? `${actor.tokenHash?.slice(0, 8)}${submission.key}` : null;
  const first = key === null ? undefined : room.keys.get(key);
  if (first !== undefined) return { seat, version: first, steps: null };
  if (!before) return refuse("not-started", "The match starts when its seats are full.");

  const at = Date.now();
  checkFresh(before, actor, seat, submission, at);
  const fallback = person ? null : actor.fallback;
  const move = accepted(
    services,
    id,
    proceed(game, room.rule, before, { seat, at, fallback, action: submission.action }),
  );
  const { progress, steps } = move;
  const { version } = progress;
  const { outcome } = progress.match;
  const frames = guarded(services, id, () => framesFor(game, before, move, fallback, at));

  const deadline = deadlineOf(progress);
  const botNode = services.schedule.botNodeFor(room, room.seats, progress);
  // The action as the rules list it, and not as it was sent.
  const action = JSON.stringify(steps[0].action as Action);
  const won = await services.commits.add({
    id,
    row: { match_serial: row.serial, version, seat, action, key, fallback, at },
    revision: row.revision,
    deadline,
    botNode,
    ending: outcome ? services.endings.fieldsFor(outcome) : null,
    also: !outcome && version % SNAPSHOT_EVERY === 0 ? (trx) => writeSnapshot(trx, id, progress) : null,
  });
  if (!won) return CONFLICT;

  row.version = version;
  row.deadline = deadline;
  row.bot_node = botNode;
  if (key !== null) room.keys.set(key, version);
  room.publish(progress, frames);
  services.metrics.countAction(actor.by, Date.now() - at);
  if (outcome) {
    row.status = "over";
    room.broadcast({ type: "match", match: room.info() });
    services.endings.announce(id);
  }
  return { seat, version, steps };
}

function checkFresh(progress: Progress, actor: Actor, seat: Seat, { version, action }: Submit, now: number): void {
  // A person who resigns means it, whatever has happened meanwhile.
  if (actor.by === "person" && action.type === RESIGN.type) return;
  if (version < progress.since[seat] || version > progress.version) {
    refuse(
      "stale",
      `Seat ${seat} is no longer where it was at version ${version}: the match is at ${progress.version}.`,
    );
  }
  const up = progress.match.active.includes(seat) && timeLeft(progress, now)?.[seat] === 0;
  if (up && actor.by !== "clock") refuse("time-up", `The time of seat ${seat} has run out.`);
  if (!up && actor.by === "clock") refuse("stale", `Seat ${seat} has time left.`);
}
