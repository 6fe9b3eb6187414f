export const T = (name: string, value: number): number =>
  // biome-ignore lint/style/noRestrictedGlobals: read once, for tuning
  (globalThis as { tuned?: Record<string, number> }).tuned?.[name] ?? value;
