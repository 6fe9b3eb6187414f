// Finds the line behind an error that the engine raised after a rule had returned, as strict mode does. No frame of such
// an error is the author's, but its message names the rule, and that function's text can be found in the bundle.
import { relative } from "node:path";
import type { Game } from "knockon";
import { sourceOf } from "../../node/place.ts";

const NAMED =
  /\b(?:(\w+) of )?(action|choice|trigger|replacer|script|setup|tidy) "([^"]*)"|\b(view|viewEvent|sample) of /;

/** The last key of the path that strict mode complains of: `list` in `state.seats[0].list[2] is a Set`. */
const LAST_KEY = /\bstate\S*\.(\w+)(?:\[\d+\])* is /;

function functionNamed(game: Game, message: string): unknown {
  const [, part, kind, id, own] = NAMED.exec(message) ?? [];
  if (own || kind === "setup" || kind === "tidy") return Reflect.get(game, own ?? kind);
  const rule = Object(
    kind === "trigger" || kind === "replacer"
      ? game[`${kind}s`]?.find((listener) => listener.id === id)
      : (kind === "script" ? game.scripts : game.actions)?.[id],
  );
  return rule[part] ?? rule.apply ?? rule.effect ?? rule.replace ?? rule.run;
}

/**
 * "file:line: " for the rule that a message names, or "". `script` is the bundle that `game` came from. The line is the
 * rule's first that writes the field at fault, or else the one that the rule begins on.
 */
export function placeOfRule(game: Game, script: string, message: string): string {
  const rule = functionNamed(game, message);
  const start = typeof rule === "function" ? script.indexOf(String(rule)) : -1;
  if (start < 0) return "";
  const key = LAST_KEY.exec(message)?.[1];
  const write = new RegExp(`\\b${key}\\b(\\[.*?\\])*\\s*([-+*/?|]*=[^=>]|:|\\.(push|unshift|splice)\\()`);
  const lines = script.slice(0, start + Math.max(0, key ? String(rule).search(write) : 0)).split("\n");
  const source = sourceOf(script, lines.length, lines[lines.length - 1].length + 1);
  return source ? `${relative(".", source.file)}:${source.line}: ` : "";
}
