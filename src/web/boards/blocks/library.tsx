import type { Rule } from "knockon/patterns";
import { type CSSProperties, memo, type ReactNode, useEffect, useRef } from "react";
import { Block } from "./block.tsx";
import { idToWords, type RuleSetInfo } from "./rule-set.ts";
import { type Mark, sketchOf } from "./sketch.ts";
import { signed } from "./wording.ts";

function MarkView({ info, mark: { kind, tiles, kept } }: { info: RuleSetInfo; mark: Mark }): ReactNode {
  const looks = info.looks.filter(({ name }) => tiles.includes(name));
  if (kind === "same" && looks.length === 0) looks.push({ name: "", letter: "=", color: "#7c8087" });
  return (
    <span className="blocks-mark" data-kind={kind} data-kept={kept}>
      {looks.slice(0, 2).map((look) => (
        <Block key={look.name} look={look} />
      ))}
    </span>
  );
}

function describeMark({ kind, tiles }: Mark): string {
  const names = tiles.map(idToWords).join(" or ");
  return { tile: names, not: `not ${names}`, same: `the same ${names || "tile"}`, empty: "empty", blank: "any" }[kind];
}

function RuleCard({ info, rule, lit }: { info: RuleSetInfo; rule: Rule; lit: boolean }): ReactNode {
  const { rows, note } = sketchOf(rule);
  const product = info.looks.find(({ name }) => name === rule.produce);
  const columns = Math.max(1, ...rows.map((row) => row.length));
  const words = rule.description ?? rows.map((row) => row.map(describeMark).join(", ")).join("; next row: ");
  const worth = [rule.score && signed(rule.score), rule.scorePerCell && `${signed(rule.scorePerCell)} each`];
  return (
    <li data-lit={lit} title={rule.description}>
      <span
        className="blocks-recipe"
        role="img"
        aria-label={`${words}${product ? `. Makes ${idToWords(product.name)}` : ""}`}
        style={{ "--columns": columns, "--longest": Math.max(3, columns, rows.length) } as CSSProperties}
      >
        <span className="blocks-sketch">
          {rows
            .flatMap((row) => Array.from({ length: columns }, (_, column) => row[column]))
            .map((mark, place) => ({ mark, place }))
            .map(({ mark, place }) => (mark ? <MarkView key={place} info={info} mark={mark} /> : <span key={place} />))}
        </span>
        <span className="blocks-product">{product && <Block look={product} />}</span>
      </span>
      <b>{idToWords(rule.id)}</b>
      <strong>{worth.filter(Boolean).join(", ")}</strong>
      <small>{note}</small>
    </li>
  );
}

/** Every rule as a small recipe. `lit` has, one to a line, the ids of those that are firing or would fire. */
export const Library = memo(function Library({ info, lit }: { info: RuleSetInfo; lit: string }): ReactNode {
  const ids = lit.split("\n");
  const list = useRef<HTMLUListElement>(null);
  // Only the list scrolls: `scrollIntoView` would move the page, and the grid with it, under the pointer.
  useEffect(() => {
    const card = list.current?.querySelector('[data-lit="true"]')?.getBoundingClientRect();
    const room = list.current?.getBoundingClientRect();
    if (!card || !room) return;
    const left = Math.min(card.left - room.left, Math.max(0, card.right - room.right));
    list.current?.scrollBy(left, Math.min(card.top - room.top, Math.max(0, card.bottom - room.bottom)));
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ul className="blocks-library plain-list" ref={list} aria-label="Shapes" tabIndex={0}>
      {info.ruleSet.rules.map((rule) => (
        <RuleCard key={rule.id} info={info} rule={rule} lit={ids.includes(rule.id)} />
      ))}
    </ul>
  );
});
