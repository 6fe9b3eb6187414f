// The Review tab: the better action with its cascade, a way to play on, and each seat's mistakes.
import { useMatch, usePlayer } from "knockon/react";
import type { ReactNode } from "react";
import { useBoard } from "../match/board-context.tsx";
import { stepBefore, updateAt } from "../match/positions.ts";
import { count } from "../words.ts";
import { AdviceSteps } from "./advice.tsx";
import { PlayOn } from "./play-on.tsx";
import type { Review } from "./state.tsx";
import { GradeBadge, mistakesIn } from "./verdict.tsx";

export function ReviewPanel({ review }: { review: Review }): ReactNode {
  const { record, problem, verdicts, version, showBetter } = review;
  const { seats } = useMatch();
  const { history } = usePlayer();
  const { seatName, describeStep } = useBoard();
  const mistakes = mistakesIn(review);
  const verdict = verdicts.get(version);
  const total = history.length - 1;

  function played(at: number): string {
    const update = updateAt(history, at);
    const before = stepBefore(history, { version: at, index: 0 })?.stateAfter;
    return update?.steps[0] ? describeStep(update.steps[0], before, update) : "";
  }
  function tally(seat: number): string {
    const grades = mistakes.flatMap(([, mistake]) => (mistake.seat === seat ? [mistake.grade] : []));
    const counts = (["serious mistake", "mistake", "inaccuracy"] as const).flatMap((grade) => {
      const times = grades.filter((other) => other === grade).length;
      return times > 0 ? count(times, grade).replace(/ys$/, "ies") : [];
    });
    return counts.join(", ") || "no mistakes";
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="review scroller" tabIndex={0} data-done={verdicts.size === total}>
      {problem && <p className="notice">{verdicts.size > 0 ? `The review has stopped. ${problem}` : problem}</p>}
      {verdict?.better && (
        <section className="review-better" aria-label="The better action">
          <h2 className="eyebrow">Played</h2>
          <span className="step" data-type="action">
            {played(version)}
          </span>
          <h2 className="eyebrow">{verdict.grade ? "Better" : "About as good"}</h2>
          <AdviceSteps advice={verdict.better} before={updateAt(history, version - 1)?.situation.view} />
        </section>
      )}
      {record && verdicts.size > 0 && <PlayOn review={review} record={record} />}
      {!problem && verdicts.size < total && (
        <label className="review-progress muted">
          Reviewing <progress value={verdicts.size} max={total} /> {verdicts.size} of {total}
        </label>
      )}
      {verdicts.size > 0 && (
        <ul className="plain-list" aria-label="Mistakes by seat">
          {[...seats.keys()].map((seat) => (
            <li key={seat} data-seat={seat % 8}>
              <span className="speaker">{seatName(seat)}</span>: {tally(seat)}
            </li>
          ))}
        </ul>
      )}
      <ol className="plain-list review-mistakes" aria-label="Mistakes">
        {mistakes.map(([at, mistake]) => (
          <li key={at} className="entry" data-seat={mistake.seat % 8}>
            <span className="entry-number">{at}</span>
            <button
              type="button"
              className="step"
              data-type="action"
              aria-current={at === version ? "step" : undefined}
              onClick={() => showBetter(at)}
            >
              {played(at)} <GradeBadge {...mistake} />
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
