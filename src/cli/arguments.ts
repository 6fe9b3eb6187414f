// Parsers and flags that several commands share.

import { InvalidArgumentError, Option } from "commander";
import { parseJson } from "../text/json.ts";

/** A flag's parser, for a whole number in a range. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\s*-?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** A flag's parser, for names between commas. */
export function commaList(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("It must be names between commas, with none left out.");
  return names;
}

/** A repeatable flag's parser, for names between commas. */
export const addToList = (text: string, before: string[] = []): string[] => [...before, ...commaList(text)];

/** `--options`, which every command that starts matches takes. */
export function gameOptionsFlag(): Option {
  return new Option("--options <json>", "the game's options, as JSON").argParser((text) => {
    const parsed = parseJson(text);
    if (!parsed.ok) throw new InvalidArgumentError(`At ${parsed.error.message}`);
    return parsed.value.value;
  });
}

export const PUBLIC_RULES_HELP =
  "send the rules' code and the model to players' browsers, for hints, reviews, previews and local play";

export const GAME_HELP = "a shipped game's id, or a .ts or .js file";
