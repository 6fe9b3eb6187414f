// The player's way through an action: what has been clicked so far, and what a further click does.
// The draft itself belongs to `useDraft`, which keeps it while other seats act.
import type { Action, Result } from "knockon";
import type { Draft } from "knockon/client";
import { useClient, useDraft, useMatch, usePreview } from "knockon/react";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { TableModel } from "../decide/bind.ts";
import type { Move } from "../decide/controls.ts";
import { fieldsToJoin, joinedOptions } from "../decide/join.ts";
import type { Option } from "../decide/question.ts";
import { draftAfter, type Press, type Stage, type StageSource, stageOf, type Walk } from "../decide/stage.ts";
import { useStateFor } from "../hooks/input.ts";
import type { Looks } from "../looks.ts";

export interface Decision extends Stage {
  /** The keys of what has been clicked on the way, and of the items that have been picked for this question. */
  readonly pressed: readonly string[];
  readonly picked: readonly string[];
  /** The thing that was clicked last and has yet to be acted on. */
  readonly focus: string | null;
  readonly refusal: string | null;
  /** Whether clicks must wait, because steps are playing or an action is on its way. */
  readonly waiting: boolean;
  readonly canGoBack: boolean;
  /** The keys of what a hint or a review points at. */
  readonly suggested?: ReadonlySet<string> | undefined;
  /** With `careful`, a click that would take an action asks first. */
  press(key: string, careful?: boolean): void;
  take(move: Move): void;
  /** Previews what a click on this would do. */
  point(key: string | null): void;
  /** Opens the draft, so that it lasts while other seats act. */
  hold(): void;
  back(): void;
  toggleList(): void;
}

function useWalk(): Walk {
  const { client } = useClient();
  return useCallback(
    async (type, answers) => {
      const result = await client.walk?.(type, answers);
      if (!result) return { ok: false, error: { code: "misuse", message: "This client cannot walk an action." } };
      return result.ok ? { ok: true, value: result.value[0] } : result;
    },
    [client],
  );
}

function useJoined(
  offers: readonly Draft[],
  draft: Draft | null,
  table: TableModel,
  walk: Walk,
): StageSource["joined"] {
  const [found, setFound] = useState<ReadonlyMap<Draft, readonly Option[] | null>>(new Map());
  useEffect(() => {
    const wanted = [...offers, ...(draft ? [draft] : [])].filter((one) => fieldsToJoin(one, table).length > 0);
    if (wanted.length === 0) return undefined;
    let current = true;
    const entries = wanted.map(async (one) => [one, await joinedOptions(one, table, walk)] as const);
    void Promise.all(entries).then((all) => current && setFound(new Map(all)));
    return () => {
      current = false;
    };
  }, [offers, draft, table, walk]);
  return useCallback((one) => (fieldsToJoin(one, table).length > 0 ? found.get(one) : null), [found, table]);
}

/** The viewer's offers. They stay while other seats' steps play, so that no control moves from under a finger. */
function useSteadyOffers(): readonly Draft[] {
  const { seat, caughtUp, version } = useMatch();
  const { offers, loading } = useDraft();
  const { history } = useClient();
  const held = useRef({ seat, version, offers });
  const hasActed = history.some((update) => update.version > held.current.version && update.steps[0]?.seat === seat);
  if (held.current.seat !== seat || hasActed || (caughtUp && !loading)) held.current = { seat, version, offers };
  return held.current.offers;
}

export function useDecision(table: TableModel, looks: Looks): Decision {
  const { seats, seat, caughtUp, pending, version, game, choice } = useMatch();
  const asked = choice?.type;
  const { draft, choose, cancel, submit, back } = useDraft();
  const offers = useSteadyOffers();
  const walk = useWalk();
  const joined = useJoined(offers, draft, table, walk);
  const waiting = !caughtUp || pending;

  const [stored, setPresses] = useState<readonly Press[]>([]);
  const [listed, setListed] = useState(false);
  const [focus, setFocus] = useStateFor<string>(`${seat} ${version}`);
  const [refusal, setRefusal] = useStateFor<string>(`${seat} ${version}`);
  const [aimed, aim] = useStateFor<Action>(`${seat} ${version} ${draft?.answers.length}`);
  const busy = useRef(false);
  const pointed = useRef<string | null>(null);
  usePreview(aimed);

  const stage = useMemo(
    () =>
      stageOf(
        { offers, draft, joined, presses: stored },
        { table, looks, game, listed, asked, seatName: (other) => seats[other]?.name },
      ),
    [offers, draft, joined, stored, table, looks, game, listed, asked, seats],
  );
  const { presses, picks, question, situation, moves } = stage;

  async function advance(
    { key, move, from }: Press,
    earlier: readonly Press[],
    careful: boolean,
  ): Promise<Result<unknown>> {
    const next = await draftAfter(move, move.answers ?? from ?? [], situation, walk);
    if (!next.ok) return next;
    const { action, answers } = next.value;
    if (action && careful) {
      setFocus(key);
      return next;
    }
    const result = await (action ? submit(action) : choose(move.type, answers));
    if (!result.ok) return result;
    setPresses(action ? [] : [...earlier, { key, move, from }]);
    // A card that stood for its seat goes on to narrow the next question.
    setFocus(!action && move.binding?.kind === "seat" && !key.startsWith("@") ? key : null);
    return result;
  }

  async function go(key: string, move: Move, careful: boolean, afresh = false): Promise<void> {
    if (busy.current || waiting) return;
    busy.current = true;
    setRefusal(null);
    const press = { key, move, from: afresh ? null : (draft?.answers ?? null) };
    const result = await advance(press, afresh ? [] : presses, careful).finally(() => {
      busy.current = false;
    });
    // The engine's own refusals are worded for programs, which know seats by number.
    if (!result.ok) setRefusal(result.error.message.replace(/^Seat \d+ may/, "You may"));
  }

  /** Takes back a click and all those after it. */
  function rewind(press: Press): void {
    setPresses(presses.slice(0, presses.indexOf(press)));
    if (press.from) void choose(press.move.type, [...press.from]);
    else cancel();
  }

  function press(key: string, careful = false): void {
    const [move, ...others] = moves.get(key) ?? [];
    const pick = picks.find((other) => other.key === key);
    const last = presses.at(-1);
    const instead = stage.instead.get(key);
    setRefusal(null);
    if (pick && question?.pool) setPresses(presses.filter((other) => other !== pick));
    else if (pick) rewind(pick);
    else if (focus === key) setFocus(null);
    else if (move && others.length === 0)
      void go(key, move, careful || (move.binding?.sure === false && !key.startsWith("@option")));
    else if (!move && last?.key === key) rewind(last);
    else if (!move && instead) void go(key, instead, true, true);
    else setFocus(key);
  }

  const hasMenu = focus !== null && moves.has(focus);
  return {
    ...stage,
    focus,
    refusal,
    waiting,
    pressed: presses.map(({ key }) => key),
    picked: picks.map(({ key }) => key),
    canGoBack:
      hasMenu ||
      presses.length > 0 ||
      (draft !== null && (offers.length > 1 || draft.anytime || draft.answers.length > 0)),
    press,
    take: (move) => void go(focus ?? "@confirm", move, false),
    point(key) {
      pointed.current = key;
      const [move, ...others] = (key && game && !waiting && moves.get(key)) || [];
      if (move?.answers && others.length === 0) {
        const found = draftAfter(move, move.answers, situation, walk);
        void found.then((next) => pointed.current === key && aim((next.ok && next.value.action) || null));
      } else if (aimed) aim(null);
    },
    hold() {
      if (!question || draft) return;
      setPresses([]);
      void choose(question.draft.type);
    },
    back() {
      const last = presses.at(-1);
      setRefusal(null);
      setFocus(null);
      if (hasMenu && last?.key !== focus) return;
      if (last) rewind(last);
      else back();
    },
    toggleList() {
      setListed(!listed);
      // Picks are known by their keys, which differ between the table and the list.
      if (picks.length > 0) rewind(picks[0]);
    },
  };
}
