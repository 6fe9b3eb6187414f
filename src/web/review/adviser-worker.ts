// The Web Worker that judges the actions of a replay, and finds hints.
import "../no-eval.ts";
import { type Action, type Game, KnockonError, preview, type Situation, situationFor, unwrap } from "knockon";
import { bestAction, DECLINE, finalChances, type Reviewer, reviewerOf } from "../../bots/review/index.ts";
import { importAuthored } from "../authored/screen.ts";
import { shippedGames } from "../shipped.ts";
import type { Advice, Answer, Answers, Request, Rules, Verdict } from "./messages.ts";

let rules: Game | undefined;
let reviewer: Reviewer;

async function loadRules({ id, edition }: Rules): Promise<Game> {
  const game = (await importAuthored(id, edition))?.game ?? shippedGames.find((shipped) => shipped.id === id);
  if (game) return game;
  throw new KnockonError("no-rules", `The rules of "${id}" could not be loaded.`);
}

function adviceFor(game: Game, situation: Situation, action: Action): Advice {
  const seat = situation.seat as number;
  if (action.type === DECLINE.type) return { seat, action: null, preview: null };
  const previewed = preview(game, situation, action);
  return { seat, action, preview: previewed.ok ? previewed.value : null };
}

async function judge(game: Game, index: number): Promise<Verdict> {
  const { best, ...judged } = await reviewer.judge(index);
  const [before, after] = reviewer.matches.slice(index, index + 2);
  return {
    ...judged,
    chances: after.outcome ? finalChances(game, after, after.outcome) : judged.chances,
    better: best === judged.action ? null : adviceFor(game, situationFor(game, before, judged.seat), best),
  };
}

async function answer(request: Request): Promise<Answers[keyof Answers]> {
  rules ??= await loadRules(request.rules);
  const game = rules;
  switch (request.type) {
    case "open":
      reviewer = unwrap(reviewerOf(game, request.record));
      return null;
    case "judge":
      return judge(game, request.index);
    case "hint": {
      const best = await bestAction({ ...request.question, game, now: () => performance.now() });
      return adviceFor(game, request.question.situation, best);
    }
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) =>
  answer(data).then(
    (value) => postMessage({ ok: true, value } satisfies Answer),
    ({ code = "rule-error", message }) => postMessage({ ok: false, error: { code, message } } satisfies Answer),
  ),
);
