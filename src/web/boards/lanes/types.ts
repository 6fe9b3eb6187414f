import type { ActionOf, Step, ViewEventOf, ViewOf } from "knockon";
import type { lanes } from "knockon/games";

export type Lanes = typeof lanes;
export type View = ViewOf<Lanes>;
export type Action = ActionOf<Lanes>;
export type SeenEvent = ViewEventOf<Lanes>;
export type SeenStep = Step<View, SeenEvent>;
