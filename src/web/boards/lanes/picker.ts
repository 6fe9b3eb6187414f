import { useMatch, useSuggestion } from "knockon/react";
import { type ComponentProps, useEffect, useRef, useState } from "react";
import { optionsAfter, picksOf } from "./picks.ts";
import type { Action, Lanes } from "./types.ts";

/** Something on the board that a person can point at. */
interface Pickable {
  /** Tells two copies of a card apart. */
  readonly id: string;
  readonly pick: string;
}

/** Builds an action out of clicks, taps or keys. */
export interface Picker {
  readonly picked: readonly Pickable[];
  /** What may be picked next. */
  readonly options: ReadonlyMap<string, Action | null>;
  /** The id of what was last pointed at, to say more about it. */
  readonly inspected: string | null;
  /** The action that the next click would take. */
  readonly aimed: Action | null;
  /** On a touch screen, the first tap on a target aims at it and the second takes the action. */
  readonly armed: Pickable | null;
  /** The picks of the action that a hint or a review points at. */
  readonly suggested: readonly string[];
  /** The props of an item's button. One that is `direct` needs no second tap. */
  bind(item: Pickable, direct?: boolean): ComponentProps<"button">;
  cancel(): void;
}

interface Selection {
  version: number;
  picked: readonly Pickable[];
  armed: Pickable | null;
}

export function usePicker(board: { readonly current: HTMLElement | null }): Picker {
  const { legalActions, submit, version } = useMatch<Lanes>();
  const [selection, setSelection] = useState<Selection | null>(null);
  const [pointed, setPointed] = useState<Pickable | null>(null);
  const [suggestion] = useSuggestion<Lanes>();
  const suggested = suggestion ? picksOf(suggestion.action) : [];
  const touching = useRef(false);
  const keyboard = useRef(false);

  const current = selection?.version === version && legalActions.length > 0;
  const { picked, armed } = current ? selection : { picked: [], armed: null };
  const starts = optionsAfter(legalActions, []);
  const options = optionsAfter(
    legalActions,
    picked.map(({ pick }) => pick),
  );
  const select = (items: readonly Pickable[], aim: Pickable | null = null): void =>
    setSelection({ version, picked: items, armed: aim });

  function choose(item: Pickable, direct: boolean): void {
    const action = options.get(item.pick);
    if (action && touching.current && !direct && armed?.id !== item.id) select(picked, item);
    else if (action) {
      select([]);
      setPointed(null);
      void submit(action);
    } else if (action === null) select([...picked, item]);
    else if (starts.get(item.pick)) void submit(starts.get(item.pick) as Action);
    else select(starts.has(item.pick) && picked[0]?.id !== item.id ? [item] : []);
  }

  // The button that had the focus may be gone, and the next one to press is an option.
  const progress = `${version} ${legalActions.length > 0} ${picked.map(({ id }) => id)}`;
  useEffect(() => {
    const root = board.current;
    const focused = document.activeElement;
    if (!progress || !keyboard.current || !root || !(focused === document.body || root.contains(focused))) return;
    if (!focused?.hasAttribute("data-option"))
      root.querySelector<HTMLElement>("[data-option]:not(.button), .primary[data-option]")?.focus();
  }, [progress, board]);

  const aim = armed ?? pointed;
  return {
    picked,
    options,
    armed,
    suggested,
    inspected: pointed?.id ?? null,
    aimed: (aim && options.get(aim.pick)) ?? options.get("play") ?? null,
    cancel: () => select([]),
    bind(item, direct = false) {
      const isOption = options.has(item.pick);
      const isPicked = picked.some(({ id }) => id === item.id);
      const leave = (): void => setPointed((now) => (now?.id === item.id ? null : now));
      return {
        ...{ "data-pick": item.pick, "data-option": isOption ? (picked.length > 0 ? "target" : "start") : undefined },
        ...{ "data-picked": isPicked || armed?.id === item.id ? "" : undefined },
        ...{ "data-suggested": suggested.includes(item.pick) || undefined },
        "aria-pressed": direct ? undefined : isPicked,
        // While a target is wanted, Tab goes round the targets.
        tabIndex: picked.length > 0 && !isOption && !isPicked ? -1 : undefined,
        onPointerDown(event) {
          touching.current = event.pointerType === "touch";
          keyboard.current = false;
        },
        onKeyDown() {
          touching.current = false;
          keyboard.current = true;
        },
        onPointerMove: () => setPointed((now) => (now?.id === item.id ? now : item)),
        onPointerLeave: (event) => event.pointerType === "touch" || leave(),
        onFocus: () => setPointed(item),
        onBlur: leave,
        onClick() {
          if (touching.current) setPointed(item);
          choose(item, direct);
        },
      };
    },
  };
}
