import type { Match, Seat } from "knockon";
import { otherwiseFor, questionFor, timeoutActionFor } from "../../core/internal.ts";
import { type CheckEnv, faultOf } from "./finding.ts";

/** Checks that what would be played for an active seat whose time runs out is legal. */
export function checkTimeout({ game, report }: CheckEnv, match: Match, seat: Seat): void {
  const type = questionFor(game, match, seat)?.choice.type;
  const rule = type === undefined ? undefined : game.actions[type];
  const hasOtherwise = rule !== undefined && "otherwise" in rule && rule.otherwise !== undefined;
  if (!hasOtherwise && !game.onTimeout) return;
  const result = (hasOtherwise ? otherwiseFor : timeoutActionFor)(game, match, seat);
  if (result.ok) return;
  const name = hasOtherwise ? `otherwise of ${type}` : "onTimeout";
  if (result.error.code === "rule-error") {
    const { kind, subject, message } = faultOf(result.error);
    report(kind, subject, message);
  } else
    report(
      "refused-action",
      name,
      `If seat ${seat} ran out of time, ${name} would be refused: ${result.error.message}`,
    );
}
