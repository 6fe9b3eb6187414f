export { type ShownMatch, useClient, useClocks, useMatch, usePreview } from "./match.ts";
export { MatchProvider, type MatchProviderProps, useHighlight } from "./provider.tsx";
export { type LogEntry, type PlayerControls, useFollow, useLeadIn, useLog, usePlayer, useStep } from "./steps.ts";
