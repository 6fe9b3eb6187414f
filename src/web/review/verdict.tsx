// The line under the graph: the verdict on the action in view, and the way to the next mistake.
import { usePlayer } from "knockon/react";
import type { ReactNode } from "react";
import { updateAt } from "../match/positions.ts";
import { Button, IconButton } from "../ui/index.ts";
import { humanize } from "../words.ts";
import { useAdviceWording } from "./advice.tsx";
import { chancesAt } from "./graph.tsx";
import type { Verdict } from "./messages.ts";
import type { Review } from "./state.tsx";
import { chanceOf, percent, useTeams } from "./teams.ts";

export function GradeBadge({ grade, loss }: Pick<Verdict, "grade" | "loss">): ReactNode {
  return (
    <span className="badge review-grade" data-grade={grade}>
      {humanize(grade ?? "")} −{percent(loss)}
    </span>
  );
}

/** The judged actions that have a grade, in order. */
export const mistakesIn = ({ verdicts }: Review): [version: number, Verdict][] =>
  [...verdicts].filter(([, { grade }]) => grade).sort(([a], [b]) => a - b);

function Chances({ chances }: { chances: readonly number[] }): ReactNode {
  return useTeams().map((team, _, all) => (
    <span key={team.seats[0]} className="review-chance" data-seat={team.seats[0] % 8}>
      <span className={all.length > 2 ? "review-unseen" : "review-name"}>{team.name} </span>
      <b>{percent(chanceOf(team, chances))}</b>
    </span>
  ));
}

export function VerdictLine({ review }: { review: Review }): ReactNode {
  const { verdicts, version, showsBetter, showBetter, showPlayed } = review;
  const { history } = usePlayer();
  const wording = useAdviceWording();
  const verdict = verdicts.get(version);
  const chances = chancesAt(verdicts, version);
  const better = verdict?.better;
  const mistakes = mistakesIn(review).map(([at]) => at);
  const next = mistakes.find((at) => at > version) ?? mistakes[0];
  const total = history.length - 1;

  function comment(): string {
    if (version === 0) return verdicts.size < total ? `Reviewing: ${verdicts.size} of ${total} actions` : "Reviewed";
    if (!verdict) return "Judging this action…";
    if (verdict.unjudged) return `Not judged. ${verdict.unjudged}`;
    if (!better) return "Nothing better was found";
    const line = wording(better, updateAt(history, version - 1)?.situation.view);
    return `${verdict.grade ? "Better" : "About as good"}: ${line}`;
  }

  return (
    <div className="review-verdict">
      <p className="review-figures">
        {verdict?.grade ? <GradeBadge {...verdict} /> : chances && <Chances chances={chances} />}
      </p>
      <p className="review-comment" aria-live={version > 0 ? "polite" : "off"} title={comment()}>
        {comment()}
      </p>
      {better && (
        <Button
          className="compact"
          aria-label="Show the better action"
          aria-pressed={showsBetter}
          data-repeatable
          onClick={() => (showsBetter ? showPlayed : showBetter)(version)}
        >
          Show
        </Button>
      )}
      <IconButton
        icon="alert"
        label="Next mistake"
        className=""
        disabled={next === undefined}
        data-repeatable
        onClick={() => showBetter(next)}
      />
    </div>
  );
}
