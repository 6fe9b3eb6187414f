import type { Seat } from "knockon";
import type { ReactNode } from "react";
import { lanePick } from "./picks.ts";
import { Drone, Marker } from "./pieces.tsx";
import { LANE_NAMES, type Table } from "./table.ts";

export function Lane({ lane, table }: { lane: number; table: Table }): ReactNode {
  const { view, near, picker } = table;
  const pick = lanePick(lane);
  const action = picker.options.get(pick);
  const verb = action?.type === "deploy" ? "Deploy" : action?.type === "move" ? "Move" : "Play";

  const side = (seat: Seat): ReactNode => (
    <div className="lanes-side" data-seat={seat} data-far={seat === near ? undefined : ""}>
      {view.drones
        .filter((drone) => drone.owner === seat && drone.lane === lane)
        .map((drone) => (
          <Drone key={drone.id} drone={drone} table={table} />
        ))}
    </div>
  );

  return (
    <section className="lanes-lane" data-lane={lane} aria-label={`The ${LANE_NAMES[lane]} lane`}>
      {side(1 - near)}
      <div className="lanes-gap">
        {[...view.mines, ...view.fuses]
          .filter((piece) => piece.lane === lane)
          .map((piece) => (
            <Marker key={piece.id} piece={piece} table={table} />
          ))}
      </div>
      {side(near)}
      {action && (
        <button
          type="button"
          className="lanes-lane-target"
          data-action={action.type}
          aria-label={`${verb} here, in the ${LANE_NAMES[lane]} lane`}
          {...picker.bind({ id: pick, pick })}
        >
          <span>{verb} here</span>
        </button>
      )}
    </section>
  );
}
