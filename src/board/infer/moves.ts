// What has moved between two layouts. Views hold no identities, so whatever left one place is paired with the likeliest
// thing that arrived in another: an equal one if there is one, and else a hidden one.
import { best, keyOf } from "./values.ts";
import type { Zone } from "./zones.ts";

/** The keys of two elements: the one that it was at, if that is known, and the one that it is at now. */
export type Movement = readonly [from: string | null, to: string];

interface Token {
  /** A cell or a zone. */
  readonly place: string;
  readonly zone: Zone;
  /** The element that shows it. */
  readonly key: string;
  readonly index: number;
  /** Null if it is hidden. */
  readonly identity: string | null;
}

const MOST_MOVES = 80;
const MOST_COUNTED = 100;

function tokensOf(zone: Zone): Token[] {
  if (zone.kind === "track" || zone.kind === "counters") return [];
  return zone.things.flatMap(({ key, index, value, id, face, count = 1, visitor }): Token[] => {
    const identity = face?.hidden && id === undefined ? null : keyOf(id ?? value);
    if (zone.kind === "grid") {
      const standing = visitor ? keyOf(id ?? visitor) : face && identity;
      return standing ? [{ place: key, zone, key, index, identity: standing }] : [];
    }
    const token = { place: zone.key, zone, key: zone.kind === "pile" ? zone.key : key, index, identity };
    return Array.from({ length: Math.min(count, MOST_COUNTED) }, () => token);
  });
}

function distance(a: Token, b: Token): number {
  if (a.zone.kind !== "grid" || a.zone.key !== b.zone.key) return a.zone.seat === b.zone.seat ? 50 : 60;
  const width = a.zone.columns.length;
  return (
    Math.abs((a.index % width) - (b.index % width)) * 2 +
    Math.abs(Math.floor(a.index / width) - Math.floor(b.index / width))
  );
}

export function movesBetween(before: readonly Zone[], after: readonly Zone[]): Movement[] {
  const waiting = new Map<string, Token[]>();
  const spot = ({ place, identity }: Token): string => `${place} ${identity}`;
  for (const token of before.flatMap(tokensOf))
    if (!waiting.get(spot(token))?.push(token)) waiting.set(spot(token), [token]);

  const moves: Movement[] = [];
  const arrived: Token[] = [];
  for (const token of after.flatMap(tokensOf)) {
    const stayed = waiting.get(spot(token))?.shift();
    if (!stayed) arrived.push(token);
    else if (stayed.key !== token.key) moves.push([stayed.key, token.key]);
  }
  if (arrived.length > MOST_MOVES) return [];

  const left = new Set([...waiting.values()].flat().map((token) => ({ ...token })));
  const pair = (token: Token, fits: (other: Token) => boolean): boolean => {
    const source = best([...left].filter(fits), (other) => -distance(other, token));
    if (source) moves.push([source.key, token.key]);
    return source !== undefined && left.delete(source);
  };
  const unpaired = arrived
    .filter((token) => !pair(token, ({ identity }) => identity !== null && identity === token.identity))
    .filter((token) => !pair(token, ({ identity }) => identity === null || token.identity === null));
  return [...moves, ...unpaired.map(({ key }): Movement => [null, key])];
}
