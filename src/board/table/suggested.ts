// Finds the things on the table that a suggested action concerns: the cells that it would change, and whatever its input
// names beyond doubt. It may find nothing, since the page also says the action in words.
import type { Suggestion } from "knockon/react";
import { bind, type TableModel } from "../decide/bind.ts";
import { pointOf } from "../infer/grids.ts";
import { isList, isRecord } from "../infer/values.ts";
import type { Zone } from "../infer/zones.ts";
import { actionLook, type Looks, own } from "../looks.ts";
import { changedCells } from "./use-layout.ts";

export function suggestedKeys(
  { seat, action: { type, input }, preview }: Suggestion,
  table: TableModel,
  looks: Looks,
  layOut: (view: unknown) => Zone[],
): Set<string> {
  const [first] = preview?.steps ?? [];
  const cells = first ? changedCells(table.zones, layOut(first.stateAfter)) : new Set<string>();
  if (cells.size > 0) return cells;
  const { from } = actionLook(looks, type);
  const keysOf = (field: string, value: unknown): readonly string[] => {
    const values = isList(value) && !pointOf(value) ? value : [value];
    const zone = typeof from === "object" && from !== null ? own(from, field) : from;
    const binding = bind({ type, field, values, from: zone }, { ...table, viewer: seat });
    if (!binding || !(binding.sure || binding.kind === "trait")) return [];
    // Of several equal cards, as many as the action takes.
    const keys: string[] = [];
    for (const one of values) {
      const free = binding.keysOf(one).filter((key) => !keys.includes(key));
      keys.push(...(binding.kind === "card" ? free.slice(0, 1) : free));
    }
    return keys;
  };
  const whole = keysOf("", input);
  const byField = whole.length === 0 && isRecord(input) ? Object.entries(input) : [];
  return new Set([...whole, ...byField.flatMap(([field, value]) => keysOf(field, value))]);
}
