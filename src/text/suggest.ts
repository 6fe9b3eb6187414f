import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the known name nearest to a misspelt one, or "" if none is near. */
export function suggest(name: string, known: Iterable<string>): string {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const other of known) {
    const apart = distance(name.slice(0, 100).toLowerCase(), other.toLowerCase());
    if (apart < least && apart < other.length) [best, least] = [other, apart];
  }
  return best === undefined ? "" : ` Did you mean ${JSON.stringify(best)}?`;
}
