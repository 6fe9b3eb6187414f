// The visitor's settings. They are kept in the browser's storage, and the theme and motion are set on <html>.
import { useSyncExternalStore } from "react";
import { readStored, watchStored, writeStored } from "./storage.ts";

export interface Preferences {
  readonly name: string;
  readonly theme: "system" | "light" | "dark";
  readonly motion: "system" | "full" | "reduced";
  readonly speed: number;
  /** The bot that the lobby's Play buttons seat. */
  readonly strength: string;
}

const DEFAULTS: Preferences = { name: "", theme: "system", motion: "system", speed: 1, strength: "medium" };

const systemReducesMotion = matchMedia("(prefers-reduced-motion: reduce)");
const listeners = new Set<() => void>();
let current: Preferences & { readonly reducedMotion: boolean };

function load(): void {
  const stored = readStored<Record<string, unknown>>("preferences") ?? {};
  const fields = Object.entries(DEFAULTS).map(([key, usual]) => [
    key,
    typeof stored[key] === typeof usual ? stored[key] : usual,
  ]);
  const chosen: Preferences = Object.fromEntries(fields);
  const reducedMotion = chosen.motion === "system" ? systemReducesMotion.matches : chosen.motion === "reduced";
  const next = { ...chosen, reducedMotion };
  if (JSON.stringify(next) === JSON.stringify(current)) return;
  current = next;
  Object.assign(document.documentElement.dataset, { theme: chosen.theme, motion: reducedMotion ? "reduced" : "full" });
  for (const listener of listeners) listener();
}

load();
systemReducesMotion.addEventListener("change", load);
watchStored(load);

export const preferences = (): typeof current => current;

export function prefer(change: Partial<Preferences>): void {
  const { reducedMotion: _, ...chosen } = current;
  writeStored("preferences", { ...chosen, ...change });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function usePreferences(): typeof current {
  return useSyncExternalStore(subscribe, preferences);
}

/** The name under which the visitor takes a seat. */
export const ownName = (): string => current.name.trim() || "Guest";
