// What the page and the adviser's worker say to each other. The worker answers each request, in order.
import type { MatchRecord, Result } from "knockon";
import type { Question } from "knockon/bots";
import type { Suggestion } from "knockon/react";
import type { ReviewedAction } from "../../bots/review/index.ts";
import type { Edition } from "../authored/server-index.ts";

/** How the worker finds the same rules as the page has. */
export interface Rules {
  readonly id: string;
  readonly edition: Edition;
}

export type Request = { readonly rules: Rules } & (
  | { readonly type: "open"; readonly record: MatchRecord }
  | { readonly type: "judge"; readonly index: number }
  | { readonly type: "hint"; readonly question: Question }
);

/** A suggestion, or null for its action where the seat does best to wait. */
export type Advice = Suggestion | (Omit<Suggestion, "action"> & { readonly action: null });

export interface Verdict extends Omit<ReviewedAction, "best"> {
  /** Null if nothing was better than the action. */
  readonly better: Advice | null;
}

export interface Answers {
  open: null;
  judge: Verdict;
  hint: Advice;
}

export type Answer<Type extends keyof Answers = keyof Answers> = Result<Answers[Type]>;
