// Sums, over all matches, how often each rule, event and value was used, and how its users fared.

import type { Points } from "../arena/points.ts";
import { type Estimate, Tally } from "../stats/tally.ts";
import type { Offer, UsageKind, Use } from "./match-stats.ts";

/** How much one rule, event or value is used, and how that goes with winning. */
export interface UsageResult {
  readonly kind: UsageKind;
  /** The rule's id, the event's type, or a path such as "cardPlayed.card". */
  readonly name: string;
  /** For an input, a field or a label. */
  readonly value: string | null;
  /** In all matches. */
  readonly uses: number;
  /** The matches in which any seat used it. */
  readonly games: number;
  /** The share of a seat that used it at least once. null if none did. */
  readonly share: Estimate | null;
  /** The share of a seat that used it more often than any other did. null if none did. */
  readonly leaderShare: Estimate | null;
  /** The matches that had such a seat. */
  readonly leaderGames: number;
}

/** A rule that never ran, or a value that was on offer and never came up. */
export interface Unused extends Pick<UsageResult, "kind" | "name" | "value"> {
  /** The matches in which a sample of the legal actions would have used it. null for a rule. */
  readonly offered: number | null;
}

/** A field with more values than this names things, not kinds of thing. */
const MAX_VALUES = 100;
const MAX_TRACKED_VALUES = 2000;

const KINDS: readonly UsageKind[] = [
  "action",
  "input",
  "label",
  "trigger",

  "replacer",
  "pattern",
  "event",
  "field",
];

class Entry {
  uses = 0;
  games = 0;
  readonly share = new Tally();
  readonly leader = new Tally();
}

export class Usage {
  private readonly groups = new Map<
    string,
    { kind: UsageKind; name: string; values: Map<string | null, Entry> | null }
  >();
  /** By field, the matches in which each value was on offer. null for a field that has too many values. */
  private readonly offers = new Map<string, { kind: UsageKind; name: string; values: Map<string, number> | null }>();
  private readonly maxValues: number;

  /** The declared rules are listed even if they are never used. */
  constructor(rules: readonly { kind: UsageKind; name: string }[], tracked: boolean) {
    this.maxValues = tracked ? MAX_TRACKED_VALUES : MAX_VALUES;
    for (const { kind, name } of rules) this.entry(kind, name, null);
  }

  private entry(kind: UsageKind, name: string, value: string | null): Entry | undefined {
    const key = `${kind} ${name}`;
    const group = this.groups.get(key) ?? { kind, name, values: new Map() };
    // Keys that are ids would make a new name in every match.
    if (value !== null && !this.groups.has(key) && this.groups.size >= MAX_TRACKED_VALUES) return undefined;
    this.groups.set(key, group);
    if (group.values && !group.values.has(value)) {
      if (group.values.size < this.maxValues) group.values.set(value, new Entry());
      else group.values = null;
    }
    return group.values?.get(value);
  }

  add(number: number, uses: readonly Use[], { shares }: Points): void {
    const bySeat = new Map<Entry, number[]>();
    for (const [kind, name, value, seat, times] of uses) {
      const entry = this.entry(kind, name, value);
      if (!entry) continue;
      const counts = bySeat.get(entry) ?? shares.map(() => 0);
      bySeat.set(entry, counts);
      entry.uses += times;
      if (seat in counts) counts[seat] += times;
    }
    for (const [entry, counts] of bySeat) {
      const most = Math.max(...counts);
      entry.games++;
      counts.forEach((times, seat) => {
        if (times > 0) entry.share.add(number, shares[seat]);
      });
      if (counts.length > 1 && counts.indexOf(most) === counts.lastIndexOf(most))
        entry.leader.add(number, shares[counts.indexOf(most)]);
    }
  }

  addOffers(offers: readonly Offer[]): void {
    for (const [kind, name, value] of offers) {
      const key = `${kind} ${name}`;
      if (!this.offers.has(key) && this.offers.size >= MAX_TRACKED_VALUES) continue;
      const field = this.offers.get(key) ?? { kind, name, values: new Map() };
      this.offers.set(key, field);
      field.values?.set(value, (field.values.get(value) ?? 0) + 1);
      if (field.values && field.values.size > this.maxValues) field.values = null;
    }
  }

  /** The rules first, and then the values that were on offer most often. */
  unused(): Unused[] {
    const rules = this.results().filter(({ uses }) => uses === 0);
    const values = [...this.offers].flatMap(([key, { kind, name, values }]) => {
      const used = this.groups.get(key)?.values;
      if (used === null) return [];
      return [...(values ?? [])]
        .filter(([value]) => !used?.has(value))
        .map(([value, offered]) => ({ kind, name, value, offered }));
    });
    return [
      ...rules.map(({ kind, name }) => ({ kind, name, value: null, offered: null })),
      ...values.sort((a, b) => b.offered - a.offered),
    ];
  }

  /** The fields that were given up for having too many values. */
  dropped(): string[] {
    return [...this.groups.values()].filter(({ values }) => !values).map(({ name }) => name);
  }

  results(): UsageResult[] {
    const order = (a: string, b: string): number => (a < b ? -1 : +(a > b));
    return [...this.groups.values()]
      .flatMap(({ kind, name, values }) =>
        [...(values ?? [])].map(([value, { uses, games, share, leader }]) => ({
          kind,
          name,
          value,
          uses,
          games,
          share: share.count > 0 ? share.rate() : null,
          leaderShare: leader.count > 0 ? leader.rate() : null,
          leaderGames: leader.count,
        })),
      )
      .sort(
        (a, b) =>
          KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
          (a.value === null ? 0 : order(a.name, b.name)) ||
          b.uses - a.uses ||
          order(a.value ?? a.name, b.value ?? b.name),
      );
  }
}
