// The deadlines of a local match: one timer, for whatever falls due first.

import { createRandom, type Game, type Seat } from "knockon";
import { dueCandidates, dueFor, firstDue } from "../../host/deadlines.ts";
import type { Hosted } from "../../host/decisions.ts";
import { type Host, submitFirst } from "../../host/host.ts";
import { randomText } from "../online/outbox.ts";

/** The most that a timer can count. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Sets the timer for the host's position, and gives a function that clears it. `isAnsweredFor` says whether a seat's
 * question with one answer is to be answered for it.
 */
export function startTimer(
  game: Game,
  host: Host<Hosted> & { failed(error: unknown): void },
  isAnsweredFor: (seat: Seat) => boolean,
): () => void {
  const position = host.position();
  const { match, version } = position;
  if (!match.choice) return () => {};
  const random = createRandom(randomText());
  const dues = match.active.map((seat) => dueFor(position, seat, Number.POSITIVE_INFINITY, isAnsweredFor(seat)));
  const [due] = firstDue(dues, random);
  if (!due) return () => {};
  const wait = () => setTimeout(fire, Math.min(due.at - Date.now(), MAX_TIMER_MS));
  function fire(): void {
    if (Date.now() < due.at) timer = wait();
    else submitFirst(host, due.seat, version, dueCandidates(game, match, due, undefined, random)).catch(host.failed);
  }
  let timer = wait();
  return () => clearTimeout(timer);
}
