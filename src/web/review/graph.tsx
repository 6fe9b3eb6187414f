// Each team's chance of winning after each action, with a dot on each mistake. The replay's slider lies over it.
import type { ReactNode } from "react";
import type { Review } from "./state.tsx";
import { chanceOf, type Team, useTeams } from "./teams.ts";

/** With secrets, each seat tends to favour itself, so the one that has just acted and the next get an equal say. */
export function chancesAt(verdicts: Review["verdicts"], version: number): readonly number[] | undefined {
  const next = verdicts.get(version + 1)?.chancesBefore ?? undefined;
  if (version === 0) return next;
  const { chances, proven } = verdicts.get(version) ?? {};
  return chances?.map((chance, seat) => (next && !proven ? (chance + next[seat]) / 2 : chance));
}

export function Graph({ review: { verdicts }, length }: { review: Review; length: number }): ReactNode {
  const teams = useTeams();
  const x = (version: number): number => (100 * version) / length;
  const y = (team: Team, chances: readonly number[]): number => 100 - 100 * chanceOf(team, chances);

  // The actions are judged in any order, so a line is drawn in pieces, each a run of judged actions.
  const runs: { version: number; chances: readonly number[] }[][] = [];
  for (let version = 0; version <= length; version++) {
    const verdict = verdicts.get(version || 1);
    if (runs.length === 0 || (!verdict && runs.at(-1)?.length)) runs.push([]);
    const chances = chancesAt(verdicts, version);
    if (chances) runs.at(-1)?.push({ version, chances });
  }
  const drawn = runs.filter((run) => run.length > 0);
  const pathOf = (team: Team, filled: boolean): string =>
    drawn
      .map((run) => {
        const points = run.map(({ version, chances }) => `${x(version)} ${y(team, chances)}`);
        return `M${points.join("L")}${filled ? `V100H${x(run[0].version)}Z` : "h0"}`;
      })
      .join("");

  return (
    <div className="review-graph" role="img" aria-label="Graph of each seat's chance of winning">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path className="review-even" d="M0 50H100" />
        {teams.map((team) => (
          <g key={team.seats[0]} data-seat={team.seats[0] % 8}>
            <path className="review-area" d={pathOf(team, true)} />
            <path className="review-line" d={pathOf(team, false)} />
          </g>
        ))}
      </svg>
      {[...verdicts].map(
        ([version, { grade, seat }]) =>
          grade && (
            <span
              key={version}
              className="review-dot"
              data-grade={grade}
              style={{ left: `${x(version)}%`, top: `${100 - 100 * (chancesAt(verdicts, version)?.[seat] ?? 0)}%` }}
            />
          ),
      )}
    </div>
  );
}
