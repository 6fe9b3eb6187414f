// Patches between JSON values, so that an update carries only what changed in a view. The format is that of `Patch`
// in messages.ts. The diff is one pass: it finds the common head and tail of a list, and does not look for moves.
import type { Action, Situation, Step } from "knockon";
import { isObject, type Tree } from "../core/internal.ts";
import type { PackedActions, PackedUpdate, Patch, SeenFlow } from "./messages.ts";

/** A shorter text is cheaper to send whole than to splice. */
const MIN_SPLICED_TEXT = 16;

/** The patch from one JSON value to another, or undefined if they are equal. It keeps the order of keys, which rules can read. */
export function makePatch(before: unknown, after: unknown): Patch | undefined {
  if (before === after) return undefined;
  if (typeof after === "string" && typeof before === "string" && after.length > MIN_SPLICED_TEXT)
    return splice(before, after);
  if (!isObject(after)) return (after ?? null) as Patch;
  if (!isObject(before) || Array.isArray(before) !== Array.isArray(after)) return [after];
  return Array.isArray(after) ? patchList(before as unknown as unknown[], after) : patchFields(before, after);
}

const same = (a: unknown, b: unknown): boolean => makePatch(a, b) === undefined;

function splice(before: string | unknown[], after: string | unknown[]): Patch {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && same(before[head], after[head])) head++;
  while (head + tail < shorter && same(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  return [head, before.length - head - tail, after.slice(head, after.length - tail)];
}

function patchList(before: unknown[], after: unknown[]): Patch | undefined {
  if (before.length !== after.length) return splice(before, after);
  let patch: Record<number, Patch> | undefined;
  let leaves = 0;
  for (let i = 0; i < after.length; i++) {
    if (before[i] === after[i]) continue;
    // Left in the patch as it is, where the check for JSON finds it.
    if (after[i] === undefined) return [after];
    const change = makePatch(before[i], after[i]);
    if (change === undefined) continue;
    patch ??= {};
    patch[i] = change;
    if (!isObject(after[i])) leaves++;
  }
  return leaves * 2 > after.length ? [after] : patch;
}

function patchFields(before: Tree, after: Tree): Patch | undefined {
  const [old, wanted] = [keysOf(before), keysOf(after)];
  const sameKeys = old.length === wanted.length && wanted.every((key, i) => key === old[i]);
  let patch: Record<string, Patch> | undefined;
  for (const key of sameKeys ? [] : old) {
    if (fieldOf(after, key) !== undefined) continue;
    if (key === "__proto__") return [after];
    patch ??= {};
    patch[key] = [];
  }
  for (const key of wanted) {
    const change = makePatch(sameKeys ? before[key] : fieldOf(before, key), after[key]);
    if (change === undefined) continue;
    // Assigning to this key would set the prototype instead.
    if (key === "__proto__") return [after];
    patch ??= {};
    patch[key] = change;
  }
  return sameKeys || keepsOrder(old, wanted, after) ? patch : [after];
}

/** Whether patching key by key, which appends each new key, gives the order of `after`. */
function keepsOrder(old: string[], wanted: string[], after: Tree): boolean {
  if (wanted.every((key, i) => key === old[i])) return true;
  // Built as an object, since JavaScript sorts the keys that are whole numbers.
  const patched = Object.fromEntries([...old, ...wanted].map((key) => [key, fieldOf(after, key)]));
  return keysOf(patched).every((key, i) => key === wanted[i]);
}

function keysOf(tree: Tree): string[] {
  const keys = Object.keys(tree);
  return Object.values(tree).includes(undefined) ? keys.filter((key) => tree[key] !== undefined) : keys;
}

const fieldOf = (tree: Tree, key: string): unknown => (Object.hasOwn(tree, key) ? tree[key] : undefined);

/** The value that a patch leads to. It changes nothing, and shares every unchanged branch with `before`. */
export function applyPatch(before: unknown, patch: Patch | undefined): unknown {
  if (patch === undefined) return before;
  if (!isObject(patch)) return patch;
  if (Array.isArray(patch)) {
    if (patch.length < 3) return patch[0];
    const list = before as unknown[];
    return list.slice(0, patch[0]).concat(patch[2], list.slice(patch[0] + patch[1]));
  }
  const after = (Array.isArray(before) ? before.slice() : { ...(before as Tree) }) as Tree;
  for (const [key, change] of Object.entries(patch)) {
    const value = applyPatch(after[key], change as Patch);
    if (value === undefined) delete after[key];
    else after[key] = value;
  }
  return after;
}

/** An update's steps, each with its whole view, and the situation after them. Before version 0 there is none. */
export function applyUpdate<View>(
  before: Situation<View> | null,
  update: PackedUpdate,
): { steps: Step<View>[]; situation: Situation<View> } {
  let { view = null, ...flow } = before ?? {};
  const steps = update.steps.map(({ patch, ...step }) => {
    view = applyPatch(view, patch) as View;
    return { ...step, stateAfter: view };
  });
  return { steps, situation: { ...(applyPatch(flow, update.flow) as SeenFlow), view: view as View } };
}

export function packActions(actions: readonly Action[]): PackedActions {
  const groups: [string, unknown[]][] = [];
  for (const { type, input } of actions) {
    const last = groups.at(-1);
    if (last?.[0] === type) last[1].push(input);
    else groups.push([type, [input]]);
  }
  return groups;
}

export function unpackActions(groups: PackedActions): Action[] {
  return groups.flatMap(([type, inputs]) => inputs.map((input) => ({ type, input })));
}
