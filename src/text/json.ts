// Through package.json, which gives a bundler the ES module: the main file loads its parts in a way that none can follow.

import type { Result } from "knockon";
import {
  createScanner,
  findNodeAtLocation,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "#jsonc-parser";
import { fail } from "../core/internal.ts";

const MAX_NESTING = 64;

export interface ParsedJson {
  readonly value: unknown;
  /** The line, from 1, of the value at a path, or of the nearest one above it that exists. */
  lineOf(path: readonly (string | number)[]): number;
}

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; names and text go in straight double quotes (")',
  InvalidNumberFormat: "this number is ill-formed",
  PropertyNameExpected: "a name in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the end of the JSON",
  UnexpectedEndOfComment: "a comment is never closed",
  UnexpectedEndOfString: "a closing quote is missing",
};

/** Parses decoded text as JSON that may have comments and trailing commas. */
export function parseJson(text: string): Result<ParsedJson> {
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const bad = (offset: number, cause: string): Result<never> =>
    fail("bad-json", `line ${lineAt(offset)}, column ${offset - text.lastIndexOf("\n", offset - 1)}: ${cause}.`);
  if (text.trim() === "") return fail("bad-json", "line 1: it is empty.");
  const tooDeep = offsetTooDeep(text);
  if (tooDeep !== null) return bad(tooDeep, `it is nested more than ${MAX_NESTING} deep`);

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || root === undefined) {
    const { error = 4, offset = 0 } = errors[0] ?? {};
    return bad(
      offset,
      CAUSES[printParseErrorCode(error)] ?? "this text has a character or escape that JSON does not allow",
    );
  }
  const twice = keyGivenTwice(text);
  if (twice) return bad(twice.offset, `${JSON.stringify(twice.key)} is given twice; keep one`);

  const lineOf = (path: readonly (string | number)[]): number => {
    const node = findNodeAtLocation(root, [...path]);
    return node ? lineAt(node.offset) : lineOf(path.slice(0, -1));
  };
  return { ok: true, value: { value: plainValue(root), lineOf } };
}

type Node = NonNullable<ReturnType<typeof parseTree>>;

// `fromEntries` makes ordinary objects, in which "__proto__" is only a name.
function plainValue({ type, children = [], value }: Node): unknown {
  if (type === "array") return children.map(plainValue);
  if (type !== "object") return value;
  return Object.fromEntries(children.map((field) => (field.children ?? []).map(plainValue)));
}

// The parser recurses, so depth is checked by its scanner first.
function offsetTooDeep(text: string): number | null {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length; ) {
    scanner.scan();
    const char = text[scanner.getTokenOffset()];
    if (char === "}" || char === "]") depth = Math.max(0, depth - 1);
    else if ((char === "{" || char === "[") && ++depth > MAX_NESTING) return scanner.getTokenOffset();
  }
  return null;
}

function keyGivenTwice(text: string): { key: string; offset: number } | undefined {
  const open: Set<string>[] = [];
  let found: { key: string; offset: number } | undefined;
  visit(
    text,
    {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(key, offset) {
        const keys = open[open.length - 1];
        if (keys.has(key)) found ??= { key, offset };
        keys.add(key);
      },
    },
    { allowTrailingComma: true },
  );
  return found;
}
