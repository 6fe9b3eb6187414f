import type { Seat } from "knockon";
import { LANES_LIMITS } from "knockon/games";
import type { ReactNode } from "react";
import { Art, Stat } from "./art.tsx";
import { Forecast, Marker } from "./pieces.tsx";
import type { Scene } from "./scene.ts";
import { SHIPS } from "./shapes.ts";

/** A seat's ship and supplies, and what is on its way to hit that ship. */
export function Ship({ seat, scene, children }: { seat: Seat; scene: Scene; children: ReactNode }): ReactNode {
  const { view, near, picker, previewed, attacker } = scene;
  const { id, deck, hull, energy } = view.ships[seat];
  const far = seat !== near;
  const threatened = view.drones.some((drone) => drone.id === attacker && drone.owner !== seat);
  return (
    <div className="lanes-bridge" data-seat={seat} data-far={far ? "" : undefined}>
      <div className="lanes-supplies">
        <Stat kind="energy" value={energy}>
          <span className="lanes-wide">energy</span>
        </Stat>
        <Stat kind="cards" value={view.hands[seat].length}>
          <span className="lanes-wide">in hand</span>
        </Stat>
      </div>
      <div className="lanes-berth">
        <button
          type="button"
          className="lanes-ship"
          data-piece={id}
          data-threatened={threatened ? "" : undefined}
          data-wrecked={hull === 0 ? "" : undefined}
          aria-label={`${far ? "Enemy ship" : "Ship"}, hull ${hull}`}
          {...picker.bind({ id, pick: far ? "ship" : id })}
        >
          <Art shape={SHIPS[deck]} wide />
          <Stat kind="hull" value={hull} />
          <span className="lanes-gauge">
            <span style={{ width: `${(100 * hull) / LANES_LIMITS.hull}%` }} />
          </span>
          {previewed && <Forecast change={previewed.ships[seat].hull - hull} />}
        </button>
        <div className="lanes-incoming">
          {view.fuses
            .filter(({ lane, owner }) => lane === null && owner !== seat)
            .map((fuse) => (
              <Marker key={fuse.id} piece={fuse} scene={scene} />
            ))}
        </div>
      </div>
      <div className="lanes-corner">{children}</div>
    </div>
  );
}
