import type { ActionOf, Failure, Game, Result } from "knockon";
import { useMemo, useSyncExternalStore } from "react";
import { NONE } from "../client/client.ts";
import { fail } from "../core/internal.ts";
import type { Draft } from "../protocol/messages.ts";
import { useSubmit } from "./match.ts";
import { useScreen } from "./provider.tsx";

/** The action that the viewer is building, one decision at a time. */
export interface DraftControls<G extends Game = Game> {
  /** The first decision of each action that the viewer can take. None while steps play or an action is pending. */
  readonly offers: readonly Draft<ActionOf<G>>[];
  readonly draft: Draft<ActionOf<G>> | null;
  /** The earlier states of `draft`: the prompt of each was answered by the item of `draft.answers` at its index. */
  readonly trail: readonly Draft<ActionOf<G>>[];
  /** Why the last call was refused. The draft is then as it was. */
  readonly refusal: Failure | null;
  /** Whether the offers or the next decision are on their way. */
  readonly loading: boolean;
  /** Opens an action, and gives it these answers. */
  choose(type: string, answers?: readonly unknown[]): Promise<Result<Draft<ActionOf<G>>>>;
  /** Answers the draft's prompt. */
  answer(value: unknown): Promise<Result<Draft<ActionOf<G>>>>;
  /** Goes back by one decision, or from the first to no draft. */
  back(): void;
  cancel(): void;
  /** Submits an action, by default the draft's, and clears the draft if it is accepted. */
  submit(action?: ActionOf<G>): Promise<Result<null>>;
}

/** All components under one provider share one draft. */
export function useDraft<G extends Game = Game>(): DraftControls<G> {
  const { drafts, newest, shown } = useScreen();
  const send = useSubmit();
  const { at, offers, path, refusal, choosing } = useSyncExternalStore(drafts.subscribe, drafts.get, drafts.get);
  const methods = useMemo(() => {
    const current = (): Draft | undefined => drafts.get().path.at(-1);
    return {
      choose: drafts.choose,
      async answer(value: unknown) {
        const draft = current();
        if (!draft?.prompt) return fail("no-draft", "There is no decision to answer.");
        return drafts.choose(draft.type, [...draft.answers, value]);
      },
      back: () => drafts.keep(-1),
      cancel: () => drafts.keep(0),
      async submit(action = current()?.action) {
        const result = action ? await send(action) : fail("no-draft", "The action is not complete yet.");
        if (result.ok) drafts.keep(0);
        else drafts.refuse(result.error);
        return result;
      },
    };
  }, [drafts, send]);
  const fresh = at === newest.history.at(-1);
  const open =
    fresh && shown.caughtUp && shown.history === newest.history && !newest.pending && newest.connection !== "closed";
  return useMemo(
    () => ({
      ...methods,
      offers: open ? offers : NONE,
      draft: path.at(-1) ?? null,
      trail: path.slice(0, -1),
      refusal,
      loading: choosing || !fresh,
    }),
    [methods, open, offers, path, refusal, choosing, fresh],
  ) as DraftControls<G>;
}
