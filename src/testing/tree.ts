import type { Step } from "knockon";
import { printable } from "../text/printable.ts";

/** A step in one line: its label, and for a trigger `reactor<source`. */
export function describeStep({ label, reactor, source }: Step<unknown, unknown>): string {
  return reactor === undefined ? label : `${label} ${reactor}<${source}`;
}

/** Steps as indented text, each under its cause, numbered in the order in which they play. */
export function printSteps(steps: readonly Step<unknown, { readonly type: string }>[]): string {
  const children = steps.map((): number[] => []);
  const roots: number[] = [];
  let base = 0;
  steps.forEach(({ type, cause }, index) => {
    if (type === "setup" || type === "action") base = index;
    (cause === null ? roots : children[base + cause]).push(index);
  });
  const lines: string[] = [];
  const stack = roots.reverse().map((index) => ({ index, branch: "", indent: "" }));
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    const { index, branch, indent } = top;
    const { seat, action, label } = steps[index];
    const events = steps[index].events.map(({ type }) => type).join(", ");
    const who = seat === undefined ? "" : `seat ${seat}: `;
    const input = action?.type === label && action.input !== null ? ` ${JSON.stringify(action.input)}` : "";
    lines.push(printable(`${branch}${index} ${who}${describeStep(steps[index])}${input}${events && ` [${events}]`}`));
    children[index].toReversed().forEach((child, fromEnd) => {
      const last = fromEnd === 0;
      stack.push({ index: child, branch: indent + (last ? "└─ " : "├─ "), indent: indent + (last ? "   " : "│  ") });
    });
  }
  return lines.join("\n");
}
