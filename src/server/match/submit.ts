// The path of an action through the server: check that it is fresh, run the rules, commit it, and broadcast it.
import { type Action, RESIGN, type Seat } from "knockon";
import { deadlineAt, dueFor } from "../../host/deadlines.ts";
import { isStale, staleMessage } from "../../host/decisions.ts";
import type { Submit } from "../../protocol/messages.ts";
import { refuse } from "../errors.ts";
import { arrivalTime } from "../loop.ts";
import type { ActionRow } from "../store/schema.ts";
import { checksumOf } from "./checksum.ts";
import { timeUpAt } from "./clocks.ts";
import { SNAPSHOT_EVERY, writeSnapshot } from "./log.ts";
import { deadlineOf, nextPosition, type Position, type Transition } from "./position.ts";
import type { WriteDeps } from "./revise.ts";
import type { Room } from "./room.ts";
import { type Attempt, CONFLICT } from "./rooms.ts";
import { framesFor } from "./updates.ts";

/** Who submits: a person by a token, a bot of the server's, or the clock on behalf of a seat. */
type Actor =
  | { readonly by: "person"; readonly tokenHash: string | null }
  | { readonly by: "bot" | "clock"; readonly seat: Seat; readonly fallback: string | null };

interface Submitted {
  readonly seat: Seat;
  readonly version: number;
  /** Null if the key had been used, and nothing was done. */
  readonly steps: Transition["steps"] | null;
}

/** An action that the rules have accepted, and that is not committed yet. */
interface Played extends Pick<ActionRow, "at" | "waited_ms" | "checksum"> {
  readonly transition: Transition;
  readonly frames: readonly string[];
}

/**
 * Every action enters a match's log through this. It resolves once the action is durable and has been broadcast. The
 * seat's clock is read at `arrivedAt`, however long the action then waits for its turn.
 */
export function submit(
  deps: WriteDeps,
  room: Room,
  actor: Actor,
  submission: Submit,
  arrivedAt: number = arrivalTime(),
): Promise<Submitted> {
  return deps.rooms.change(room, () => attempt(deps, room, actor, submission, arrivedAt));
}

async function attempt(
  deps: WriteDeps,
  room: Room,
  actor: Actor,
  submission: Submit,
  arrivedAt: number,
): Attempt<Submitted> {
  const { game, id, row, position: before } = room;
  const person = actor.by === "person";
  const seat = person ? room.needSeat(actor.tokenHash) : actor.seat;
  // A key belongs to one token, so that neither another seat nor this seat's next holder can collide with it.
  const ownKey = person && submission.key !== undefined ? `${actor.tokenHash?.slice(0, 8)}${submission.key}` : null;
  const automatic = actor.by === "clock" && actor.fallback === null;
  const key = automatic ? answerKey(seat, submission) : ownKey;
  const first =
    (key === null ? undefined : room.versionOfKey(key)) ??
    (person && game.view && submission.version !== before?.version
      ? room.versionOfKey(answerKey(seat, submission))
      : undefined);
  if (first !== undefined) return { seat, version: first, steps: null };
  if (!before) return refuse("not-started", "The match starts when its seats are full.");

  checkFresh(room, before, actor, seat, submission, arrivedAt);
  const fallback = person ? null : actor.fallback;
  const leaves = submission.action.type === RESIGN.type;
  const play = (): Played => {
    // Read here, since the calls that are queued before this one may take long.
    const at = Date.now();
    const waited_ms = room.rule && Math.max(0, at - arrivedAt);
    const timed = { seat, at, waited_ms, fallback, action: submission.action, trusted: leaves && actor.by === "clock" };
    const transition = deps.rules.unwrap(id, nextPosition(game, room.rule, before, timed));
    // A seat can always leave, even from a match whose views are not JSON.
    const options = { maxBytes: deps.limits.maxAnswerBytes, fallback, checked: !leaves };
    const frames = framesFor(game, before, transition, at, options);
    return { transition, frames, at, waited_ms, checksum: checksumOf(transition.position.match) };
  };
  // Once any action has overrun here, the server tries none of its own but a resignation: each could stop it again.
  const exact = person || leaves;
  const describe = (): string => `${id} ${before.version} ${exact ? JSON.stringify([seat, submission.action]) : ""}`;
  // It would wait as long for its commit. Actions cost less when they are played together than one at a time.
  await deps.commits.gathered(id);
  const { transition, frames, at, waited_ms, checksum } = await deps.rules.runSoon(id, play, describe);
  const { position, steps } = transition;
  const { version } = position;
  const { outcome } = position.match;
  const ending = outcome && deps.endings.fieldsFor(outcome);

  const deadline = deadlineOf(position);
  const botNode = room.botNodeAt(position, deps.nodeId);
  // The action as the rules list it, and not as it was sent.
  const action = JSON.stringify(steps[0].action as Action);
  const won = await deps.commits.add({
    id,
    row: { match_serial: row.serial, version, seat, action, key, fallback, at, waited_ms, checksum },
    revision: row.revision,
    deadline,
    botNode,
    ending,
    also: !outcome && version % SNAPSHOT_EVERY === 0 ? (trx) => writeSnapshot(trx, id, position) : null,
  });
  if (!won) return CONFLICT;

  room.updateRow({ version, deadline, bot_node: botNode, ...ending });
  room.publish(position, frames, key);
  deps.metrics.countAction(actor.by, Date.now() - at);
  if (outcome) {
    room.broadcast({ type: "match", match: room.info() });
    deps.endings.announce(id);
  }
  return { seat, version, steps };
}

/** The key of an answer that the server gives for a seat. If the seat then sends the same, it counts as a repeat. */
const answerKey = (seat: Seat, { version, action }: Submit): string =>
  JSON.stringify([seat, version, action.type, action.input ?? null]);

/** Refuses an action that answers an earlier decision, or comes after the time is up. */
function checkFresh(room: Room, position: Position, actor: Actor, seat: Seat, submission: Submit, now: number): void {
  const { version, action } = submission;
  // A resignation is accepted whatever version it names.
  if (actor.by === "person" && action.type === RESIGN.type) return;
  // Any action may have given a question a second answer, or saved a seat from running out of time with others.
  const exact = actor.by === "clock" && (actor.fallback === null || action.type === RESIGN.type);
  const outdated = exact && version !== position.version;
  if (outdated || isStale(room.game, position, seat, action.type, version))
    refuse("stale", staleMessage(position, version));
  const { question } = position.decisions[seat];
  if (actor.by === "clock") {
    const due = dueFor(position, seat, timeUpAt(position, seat), actor.fallback === null);
    if (due.at > now) refuse("stale", `Seat ${seat} has time left.`);
  } else if (timeUpAt(position, seat) <= now || (action.type === question?.type && deadlineAt(position, seat) <= now)) {
    refuse("time-up", `The time of seat ${seat} has run out.`);
  }
}
