// The table: a board for any game. Other seats are at the top, what is shared is in the middle, the viewer's own area
// is nearest, and under it are the controls.
import type { Game, Seat } from "knockon";
import { type DescribeSeat, type DescribeStep, useMatch, useSuggestion } from "knockon/react";
import { type ComponentType, type CSSProperties, type ReactNode, useMemo, useRef } from "react";
import { useMovements } from "../hooks/movement.ts";
import { describeWith } from "../infer/log.ts";
import { movesBetween } from "../infer/moves.ts";
import { range } from "../infer/values.ts";
import { isGrid, seatKey, type Zone } from "../infer/zones.ts";
import type { Looks } from "../looks.ts";
import { seatColour, Thing, variables } from "../parts/thing.tsx";
import { ControlBar } from "./control-bar.tsx";
import { suggestedKeys } from "./suggested.ts";
import { type Decision, useDecision } from "./use-decision.ts";
import { useFit } from "./use-fit.ts";
import { useLayout } from "./use-layout.ts";
import { across, connect, SeatName, ZoneView } from "./zone.tsx";

const NO_LOOKS: Looks = {};

const isLine = ({ kind }: Zone): boolean => kind === "counter" || kind === "text" || kind === "counters";

/** How many of the other seats' areas lie side by side, on a wide screen and on a narrow one. */
function seatsAcross(zones: readonly Zone[], others: readonly Seat[]): CSSProperties {
  const theirs = zones.filter(({ seat }) => seat !== null && others.includes(seat));
  const hands = theirs.filter(({ kind }) => kind === "hand" || kind === "grid");
  const areLarge = hands.some(({ things }) => things.length > 3);
  // Counts and piles make one line for each seat.
  const narrow = hands.length === 0 ? (others.length > 4 ? 2 : 1) : areLarge ? 2 : 3;
  return variables({ "--wide": across(others.length, areLarge ? 3 : 4), "--narrow": across(others.length, narrow) });
}

function Table({ looks }: { looks: Looks }): ReactNode {
  const { seat: viewer, seats: occupants } = useMatch();
  const { zones, changed, layOut } = useLayout(looks);
  const seats = occupants.length;
  const model = useMemo(() => ({ zones, seats, viewer }), [zones, seats, viewer]);
  const [suggestion] = useSuggestion();
  const suggested = useMemo(
    () => (suggestion ? suggestedKeys(suggestion, model, looks, layOut) : undefined),
    [suggestion, model, looks, layOut],
  );
  const decision = { ...useDecision(model, looks), suggested };
  const surface = useRef<HTMLElement>(null);
  useFit(surface, zones);
  useMovements(surface, "data-key", (_before, _after, viewBefore) => movesBetween(layOut(viewBefore), zones));

  const draw = (list: readonly Zone[], className: string): ReactNode =>
    list.length > 0 && (
      <div className={className}>
        {list.map((zone) => (
          <ZoneView key={zone.key} {...{ zone, decision, changed }} />
        ))}
      </div>
    );
  function area(seat: Seat): ReactNode {
    const own = zones.filter((zone) => zone.seat === seat);
    // Text comes and goes, so it follows the counters.
    const lines = own.filter(isLine).sort((a, b) => Number(a.kind === "text") - Number(b.kind === "text"));
    // The hand comes last, nearest to the controls.
    const rank = ({ kind }: Zone): number => (kind === "pile" ? 0 : kind === "hand" ? 2 : 1);
    const cards = own.filter((zone) => !isLine(zone)).sort((a, b) => rank(a) - rank(b));
    return (
      <SeatArea key={seat} seat={seat} decision={decision} lines={draw(lines, "kt-lines")}>
        {draw(cards, "kt-zones")}
      </SeatArea>
    );
  }

  const shared = zones.filter(({ seat }) => seat === null);
  const others = range(seats)
    .map((offset) => ((viewer ?? -1) + 1 + offset) % seats)
    .filter((seat) => seat !== viewer);
  const hasAreas = (list: readonly (Seat | null)[]): boolean =>
    zones.some(({ seat }) => seat !== null && list.includes(seat));
  return (
    <div className="kt" data-shows-refusals>
      <section className="kt-surface" aria-label="Table" ref={surface}>
        {hasAreas(others) && (
          <div className="kt-others" style={seatsAcross(zones, others)}>
            {others.map(area)}
          </div>
        )}
        <div className="kt-middle">
          {draw(shared.filter(isGrid), "kt-grids")}
          <div className="kt-zones">
            {draw(
              shared.filter((zone) => !isLine(zone) && !isGrid(zone)),
              "kt-contents",
            )}
            {draw(shared.filter(isLine), "kt-lines")}
          </div>
        </div>
        {viewer !== null && hasAreas([viewer]) && area(viewer)}
      </section>
      <ControlBar decision={decision} />
    </div>
  );
}

interface SeatAreaProps {
  readonly seat: Seat;
  readonly decision: Decision;
  readonly lines: ReactNode;
  readonly children: ReactNode;
}

function SeatArea({ seat, decision, lines, children }: SeatAreaProps): ReactNode {
  const { seat: viewer, active, eliminated } = useMatch();
  return (
    <section
      className="kt-seat"
      aria-label={decision.situation.seatName(seat)}
      data-seat={seatColour(seat)}
      data-own={seat === viewer || undefined}
      data-active={active.includes(seat) || undefined}
    >
      <header>
        <Thing className="kt-seat-name" {...connect(decision, seatKey(seat))}>
          <SeatName seat={seat} decision={decision} />
          {seat === viewer && <span className="kt-label">you</span>}
          {eliminated.includes(seat) && <span className="badge">Out</span>}
        </Thing>
        {lines}
      </header>
      {children}
    </section>
  );
}

/** The exports of a board. */
export interface TableBoard<G extends Game = Game> {
  readonly default: ComponentType;
  readonly rules: readonly string[];
  readonly describeStep: DescribeStep<G>;
  readonly describeSeat: DescribeSeat<G>;
}

/** The table with these looks, and its words for the log and the seats. The app calls this for a looks file. */
export function tableFor<G extends Game = Game>(given?: Looks<G>): TableBoard<G> {
  const looks = (given ?? NO_LOOKS) as Looks;
  return {
    default: () => <Table looks={looks} />,
    rules: looks.rules ?? [],
    describeStep: describeWith(looks),
    describeSeat: (view, seat) => looks.seat?.(view, seat),
  };
}

const NO_ZONES: readonly Zone[] = [];

/** The table's controls alone, for a board of your own: every open decision as buttons and fields. */
export function Controls<G extends Game = Game>({ looks }: { readonly looks?: Looks<G> }): ReactNode {
  const { seat: viewer, seats: occupants } = useMatch();
  const model = useMemo(() => ({ zones: NO_ZONES, seats: occupants.length, viewer }), [occupants.length, viewer]);
  return <ControlBar decision={useDecision(model, (looks ?? NO_LOOKS) as Looks)} />;
}
