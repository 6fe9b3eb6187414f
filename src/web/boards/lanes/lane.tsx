import type { Seat } from "knockon";
import type { ReactNode } from "react";
import { lanePick } from "./picks.ts";
import { Drone, Marker } from "./pieces.tsx";
import { LANE_NAMES, type Scene } from "./scene.ts";

export function Lane({ lane, scene }: { lane: number; scene: Scene }): ReactNode {
  const { view, near, picker } = scene;
  const pick = lanePick(lane);
  const action = picker.options.get(pick);
  const verb = action?.type === "deploy" ? "Deploy" : action?.type === "move" ? "Move" : "Play";

  const side = (seat: Seat): ReactNode => (
    <div className="lanes-side" data-seat={seat} data-far={seat === near ? undefined : ""}>
      {view.drones
        .filter((drone) => drone.owner === seat && drone.lane === lane)
        .map((drone) => (
          <Drone key={drone.id} drone={drone} scene={scene} />
        ))}
    </div>
  );

  return (
    <section
      className="lanes-lane"
      data-lane={lane}
      data-suggested={picker.suggested.includes(pick) || undefined}
      aria-label={`The ${LANE_NAMES[lane]} lane`}
    >
      {side(1 - near)}
      <div className="lanes-gap">
        {[...view.mines, ...view.fuses]
          .filter((piece) => piece.lane === lane)
          .map((piece) => (
            <Marker key={piece.id} piece={piece} scene={scene} />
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
