export type Grade = "inaccuracy" | "mistake" | "serious mistake";

/** What to call an action that gave up this much. Less than 0.1 is within the noise of the search. */
export function gradeOf(loss: number): Grade | null {
  return loss >= 0.5 ? "serious mistake" : loss >= 0.2 ? "mistake" : loss >= 0.1 ? "inaccuracy" : null;
}
