import type { Matcher } from "knockon/patterns";
import { type ReactNode, useMemo, useState } from "react";
import { Segmented } from "../ui/index.ts";
import { playAtRandom, type TestRun } from "./test-run.ts";

const COLUMNS = ["Tried", "Matched", "Fired", "Beaten", "ms"];

export function CounterTable({ matcher, run }: { matcher: Matcher | null; run: TestRun }): ReactNode {
  const [atRandom, setAtRandom] = useState(false);
  const played = useMemo(() => (atRandom && matcher ? playAtRandom(matcher) : null), [atRandom, matcher]);
  const rows = Object.entries((played ?? run).counters);
  return (
    <>
      <Segmented
        label="What is counted"
        value={atRandom}
        options={[
          [false, "This chain"],
          [true, "Random play"],
        ]}
        onChange={setAtRandom}
      />
      <table className="studio-counters">
        <caption className="muted studio-hint">
          {played
            ? `${played.placed.toLocaleString("en")} tiles of the supply, placed at random on 10×10.`
            : "The latest change on the test grid."}
        </caption>
        <thead>
          <tr>
            {["Rule", ...COLUMNS].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([id, { tried, matched, fired, beaten, time }]) => (
            <tr key={id}>
              <th scope="row" title={id}>
                {id}
              </th>
              {[tried, matched, fired, beaten, time.toFixed(1)].map((value, i) => (
                <td key={COLUMNS[i]} className={Number(value) === 0 ? "muted" : undefined}>
                  {value}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
