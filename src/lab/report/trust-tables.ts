// The part of an analysis's report that says how far it can be trusted.

import { plural } from "../../text/plural.ts";
import type { Analysis } from "../analyze/analyze.ts";
import type { StrengthTest } from "../analyze/trust.ts";
import type { Unused } from "../analyze/usage.ts";
import { budgetOf, figure, percent } from "./balance-tables.ts";
import { type Report, showNumber, type Table } from "./report.ts";

type Part = Pick<Report, "headlines" | "warnings" | "tables">;

const NOTHING: Part = { headlines: [], warnings: [], tables: [] };
/** How many names a warning lists. */
const NAMED = 5;

const listed = (names: readonly string[]): string =>
  names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");

function strengthPart({ weaker, stronger, verdict, figures }: StrengthTest): Part {
  const title = "At another strength";
  const budgets = `${budgetOf(weaker.budget)} and ${budgetOf(stronger.budget)}`;
  if (verdict === "untested")
    return {
      ...NOTHING,
      headlines: [{ title, value: "Untested", note: `the bot plays the same games at ${budgets}` }],
    };
  const changed = figures.filter((one) => one.changed).map(({ name }) => name);
  const [{ name, change }] = figures;
  const unseen = Math.ceil(100 * Math.max(-change.low, change.high));
  const table = (unit: "share" | "score", column: typeof figure): Table => ({
    title: `${unit === "share" ? "Balance" : "Score"} at two strengths`,
    note: `${plural(weaker.games, "game")} and ${plural(stronger.games, "game")}, on the same seeds. The intervals of the changes are widened, so that all of them hold together.`,
    columns: [
      { title: "Figure" },
      column(`At ${budgetOf(weaker.budget)}`),
      column(`At ${budgetOf(stronger.budget)}`),
      column("Change"),
      { title: "Beyond chance" },
    ],
    rows: figures
      .filter((one) => one.unit === unit)
      .map((one) => [one.name, one.weaker, one.stronger, one.change, one.changed ? "yes" : "no"]),
  });
  return {
    headlines: [
      verdict === "changes"
        ? { title, value: "Changes", note: listed(changed) }
        : { title, value: "No change seen", note: `${name} may still differ by ${plural(unseen, "point")}` },
    ],
    warnings:
      verdict === "changes"
        ? [
            `These figures differ between ${budgets}: ${listed(changed)}. They may change again with stronger players, so try a larger budget.`,
          ]
        : [],
    tables: [table("share", percent), table("score", figure)],
  };
}

function unusedPart(unused: readonly Unused[]): Part {
  const title = "Never used";
  if (unused.length === 0) return { ...NOTHING, headlines: [{ title, value: "None" }] };
  // A card is often named by an input and again by an event, and still gets one row.
  const names = [...new Set(unused.map(({ name, value }) => value ?? name))];
  const rowOf = (text: string): Table["rows"][number] => {
    const uses = unused.filter(({ name, value }) => (value ?? name) === text);
    const kinds = uses.map(({ kind, name, value }) => (value === null ? kind : `${kind} ${name}`));
    return [text, kinds.join(", "), uses[0].offered];
  };
  return {
    headlines: [{ title, value: showNumber(names.length), note: "cards, values or rules" }],
    warnings: [
      `The bots never used ${listed(names)}. The figures say nothing of how the game plays when someone does.`,
    ],
    tables: [
      {
        title,
        note: "Rules that never ran, and values that a legal action would have used. Each is either weak, or needs a plan that the bots did not find.",
        columns: [{ title: "Name" }, { title: "Kind" }, figure("Games in which it was seen on offer")],
        rows: names.map(rowOf),
      },
    ],
  };
}

function modelPart({ model }: NonNullable<Analysis["trust"]>, { bot }: Analysis): Part {
  const title = "Trained model";
  if (!model)
    return bot.id === "mcts" || bot.id === "hard"
      ? { ...NOTHING, headlines: [{ title, value: "None", note: "knockon train makes a stronger bot" }] }
      : NOTHING;
  const warning = `The model was trained with the options ${listed(model.options.map((set) => JSON.stringify(set)))}, so it may play others less well.`;
  return {
    headlines: [{ title, value: plural(model.games, "game"), note: "of self-play" }],
    warnings: model.sameOptions ? [] : [warning],
    tables: [],
  };
}

export function trustPart(analysis: Analysis): Part {
  const { trust } = analysis;
  if (!trust) return NOTHING;
  const parts = [
    modelPart(trust, analysis),
    trust.strength ? strengthPart(trust.strength) : NOTHING,
    unusedPart(trust.unused),
  ];
  return {
    headlines: parts.flatMap(({ headlines }) => headlines),
    warnings: parts.flatMap(({ warnings }) => warnings),
    tables: parts.flatMap(({ tables }) => tables),
  };
}
