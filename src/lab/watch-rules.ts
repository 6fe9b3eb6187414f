// Wraps a game's triggers and replacers, so that the lab can count which of them run.
import type { Game, Seat } from "knockon";

/** Hears a trigger or a replacer run, with the seat that it runs for: its reactor's owner, or else `ctx.seat`. */
export type RuleListener = (kind: "trigger" | "replacer", id: string, seat: Seat) => void;

/** The same game, telling what steps do not: whose a trigger is, and that a replacer has run. */
export function watchRules(game: Game, hear: RuleListener): Game {
  return {
    ...game,
    triggers: (game.triggers ?? []).map((trigger) => ({
      ...trigger,
      effect(state, event, reactor, ctx, item) {
        hear("trigger", trigger.id, reactor?.owner ?? ctx.seat);
        trigger.effect(state, event, reactor, ctx, item);
      },
    })),
    replacers: (game.replacers ?? []).map((replacer) => ({
      ...replacer,
      replace(state, event, reactor, ctx) {
        hear("replacer", replacer.id, reactor?.owner ?? ctx.seat);
        return replacer.replace(state, event, reactor, ctx);
      },
    })),
  };
}

export type RuleKind = "action" | "trigger" | "replacer" | "pattern";

/** Every rule that a game declares. Pattern rules may depend on the state. */
export function rulesOf(game: Game, state: unknown): { kind: RuleKind; name: string }[] {
  const named = (kind: RuleKind, names: readonly string[]) => names.map((name) => ({ kind, name }));
  return [
    ...named("action", Object.keys(game.actions)),
    ...named("trigger", game.triggers?.map(({ id }) => id) ?? []),
    ...named("replacer", game.replacers?.map(({ id }) => id) ?? []),
    ...named("pattern", game.patterns?.flatMap((watcher) => watcher.rules(state)) ?? []),
  ];
}
