// What the logic in this folder needs from whoever runs a match: the server, local play or a remote bot's client.

import type { Action, Seat } from "knockon";
import type { Decisions } from "./decisions.ts";

export interface Host<P extends Decisions> {
  /** The match as it stands now. */
  position(): P;
  /** Takes an action for a seat that was looking at `version`. It rejects if the action is refused. */
  submit(seat: Seat, action: Action, version: number, fallback: string | null): Promise<unknown>;
  /** Whether an error is the fault of the action or of a rule, so that another action may succeed. */
  isActionError(error: unknown): boolean;
}

/** An action, made only if those before it have failed, and why it is taken for the seat. */
export type Candidate = readonly [
  make: () => Action | Promise<Action>,
  fallback: string | null | ((failure: unknown) => string),
];

/** How many random actions are tried in place of one that has failed. */
const RANDOM_TRIES = 5;

export const randomCandidates = (...candidate: Candidate): Candidate[] => new Array(RANDOM_TRIES).fill(candidate);

/** Submits the first candidate that the rules accept. It gives up once the match has moved on from `version`. */
export async function submitFirst(
  host: Host<Decisions>,
  seat: Seat,
  version: number,
  candidates: readonly Candidate[],
): Promise<void> {
  let failure: unknown;
  for (const [make, fallback] of candidates) {
    try {
      return void (await host.submit(
        seat,
        await make(),
        version,
        typeof fallback === "function" ? fallback(failure) : fallback,
      ));
    } catch (error) {
      if (!host.isActionError(error)) throw error;
      // Another seat's action may have made a good choice illegal. The caller then decides afresh.
      if (host.position().version !== version) return;
      failure ??= error;
    }
  }
  throw failure;
}
