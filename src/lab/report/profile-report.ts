import type { Breakdown, Profile } from "../profile/profile.ts";
import { type Report, showNumber, type Table } from "./report.ts";

/** Rules with a smaller share are summed in one row. */
const LEAST_SHARE = 0.01;

export function profileReport({ game, playouts, search, actionsPerPlayout, stateBytes }: Profile): Report {
  return {
    title: `Profile of ${game}`,
    subtitle: `The state is ${showNumber(stateBytes)} bytes of JSON.`,
    headlines: [
      {
        title: "Playouts a second",
        value: showNumber(playouts.perSecond),
        note: `${showNumber(actionsPerPlayout)} actions each`,
      },
      ...(search ? [{ title: "mcts iterations a second", value: showNumber(search.perSecond) }] : []),
    ],
    warnings: search ? [] : ["No search was run: the game has view but no sample, or no seat had a choice."],
    tables: [
      ...tablesOf(playouts, "playout", "The engine"),
      ...(search ? tablesOf(search, "iteration", "The engine and the search tree") : []),
    ],
  };
}

function tablesOf({ engine, rules, functions }: Breakdown, unit: string, engineName: string): Table[] {
  const small = rules.filter(({ share }) => share < LEAST_SHARE);
  const rest = small.reduce((sum, { share }) => sum + share, 0);
  return [
    {
      title: `The time of each ${unit}`,
      columns: [
        { title: "Where" },
        { title: "Share", format: "percent" },
        { title: "Calls", format: "number" },
        { title: "µs a call", format: "number" },
        { title: "Items listed", format: "number" },
      ],
      rows: [
        ...rules
          .filter(({ share }) => share >= LEAST_SHARE)
          .map(({ owner, part, share, calls, microseconds, listed }) => [
            `${owner}: ${part}`,
            share,
            calls,
            microseconds,
            listed,
          ]),
        ...(small.length > 0 ? [[`${small.length} more`, rest, null, null, null]] : []),
        [engineName, engine, null, null, null],
      ],
    },
    {
      title: `The game's costliest functions in each ${unit}`,
      columns: [{ title: "Function" }, { title: "Share", format: "percent" }],
      rows: functions.map(({ name, share }) => [name, share]),
    },
  ];
}
