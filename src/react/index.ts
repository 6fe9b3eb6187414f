"use client";

export { type DraftControls, useDraft } from "./draft.ts";
export { type ShownMatch, useClient, useClocks, useDeadlines, useMatch } from "./match.ts";
export { usePreview, usePreviewed } from "./preview.ts";
export { MatchProvider, type MatchProviderProps, useHighlight } from "./provider.tsx";
export { type LogEntry, type PlayerControls, useFollow, useLeadIn, useLog, usePlayer, useStep } from "./steps.ts";
export { type Suggestion, useSuggestion } from "./suggestion.ts";
export type { DescribeSeat, DescribeStep, PiecesOf, Wording } from "./wording.ts";
