import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the known name nearest to a misspelt one, or "" if none is near. */
export function suggest(name: string, known: Iterable<string>): string {
  const typed = name.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const other of known) {
    // The distance is at least the difference in length.
    if (Math.abs(typed.length - other.length) >= least) continue;
    const apart = distance(typed, other.toLowerCase());
    if (apart < least && apart < other.length) [best, least] = [other, apart];
  }
  return best === undefined ? "" : ` Did you mean ${JSON.stringify(best)}?`;
}
