import { useMatch } from "knockon/react";
import { type ComponentProps, useEffect, useRef, useState } from "react";
import { optionsAfter } from "./picks.ts";
import type { Action, Lanes } from "./types.ts";

/** Something on the board that a person can point at. */
interface Spot {
  /** Tells two copies of a card apart. */
  readonly id: string;
  readonly pick: string;
}

/** Builds an action out of clicks, taps or keys. */
export interface Picker {
  readonly picked: readonly Spot[];
  /** What may be picked next. */
  readonly options: ReadonlyMap<string, Action | null>;
  /** The id of what was last pointed at, to say more about it. */
  readonly inspected: string | null;
  /** The action that the next click would take. */
  readonly aimed: Action | null;
  /** On a touch screen, the first tap on a target aims at it and the second takes the action. */
  readonly armed: Spot | null;
  /** The props of a spot's button. One that is `direct` needs no second tap. */
  bind(spot: Spot, direct?: boolean): ComponentProps<"button">;
  cancel(): void;
}

interface Selection {
  version: number;
  picked: readonly Spot[];
  armed: Spot | null;
}

export function usePicker(board: { readonly current: HTMLElement | null }): Picker {
  const { legalActions, submit, version } = useMatch<Lanes>();
  const [selection, setSelection] = useState<Selection | null>(null);
  const [pointed, setPointed] = useState<Spot | null>(null);
  const touching = useRef(false);
  const keyboard = useRef(false);

  const current = selection?.version === version && legalActions.length > 0;
  const { picked, armed } = current ? selection : { picked: [], armed: null };
  const starts = optionsAfter(legalActions, []);
  const options = optionsAfter(
    legalActions,
    picked.map(({ pick }) => pick),
  );
  const select = (spots: readonly Spot[], aim: Spot | null = null): void =>
    setSelection({ version, picked: spots, armed: aim });

  function choose(spot: Spot, direct: boolean): void {
    const action = options.get(spot.pick);
    if (action && touching.current && !direct && armed?.id !== spot.id) select(picked, spot);
    else if (action) {
      select([]);
      setPointed(null);
      void submit(action);
    } else if (action === null) select([...picked, spot]);
    else if (starts.get(spot.pick)) void submit(starts.get(spot.pick) as Action);
    else select(starts.has(spot.pick) && picked[0]?.id !== spot.id ? [spot] : []);
  }

  // The button that had the focus may be gone, and the next one to press is an option.
  const stage = `${version} ${legalActions.length > 0} ${picked.map(({ id }) => id)}`;
  useEffect(() => {
    const root = board.current;
    const focused = document.activeElement;
    if (!stage || !keyboard.current || !root || !(focused === document.body || root.contains(focused))) return;
    if (!focused?.hasAttribute("data-option"))
      root.querySelector<HTMLElement>("[data-option]:not(.button), .primary[data-option]")?.focus();
  }, [stage, board]);

  const aim = armed ?? pointed;
  return {
    picked,
    options,
    armed,
    inspected: pointed?.id ?? null,
    aimed: (aim && options.get(aim.pick)) ?? options.get("play") ?? null,
    cancel: () => select([]),
    bind(spot, direct = false) {
      const isOption = options.has(spot.pick);
      const isPicked = picked.some(({ id }) => id === spot.id);
      const leave = (): void => setPointed((now) => (now?.id === spot.id ? null : now));
      return {
        ...{ "data-pick": spot.pick, "data-option": isOption ? (picked.length > 0 ? "target" : "start") : undefined },
        ...{ "data-picked": isPicked || armed?.id === spot.id ? "" : undefined },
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
        onPointerMove: () => setPointed((now) => (now?.id === spot.id ? now : spot)),
        onPointerLeave: (event) => event.pointerType === "touch" || leave(),
        onFocus: () => setPointed(spot),
        onBlur: leave,
        onClick() {
          if (touching.current) setPointed(spot);
          choose(spot, direct);
        },
      };
    },
  };
}
