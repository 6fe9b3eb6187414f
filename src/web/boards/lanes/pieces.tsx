import { LANES_CARDS, type LanesDrone, lanesAttack, lanesSpeed } from "knockon/games";
import type { ReactNode } from "react";
import { Art, Stat } from "./art.tsx";
import { LANE_NAMES, type Scene } from "./scene.ts";
import { SHAPES } from "./shapes.ts";
import type { View } from "./types.ts";

const flag = (on: unknown): "" | undefined => (on ? "" : undefined);

/** What the aimed action would do to a piece. */
export function Forecast({ change }: { change: number | "gone" }): ReactNode {
  if (change === 0) return null;
  const gains = change !== "gone" && change > 0;
  return (
    <span className="lanes-forecast" data-gain={flag(gains)}>
      {change === "gone" ? "✕" : gains ? `+${change}` : `−${-change}`}
    </span>
  );
}

export function Drone({ drone, scene }: { drone: LanesDrone; scene: Scene }): ReactNode {
  const { view, near, picker, previewed, acting, attacker } = scene;
  const { id, owner, hull, shield, ready } = drone;
  const card = LANES_CARDS[drone.card];
  const attack = lanesAttack(view, drone);
  const speed = lanesSpeed(view, drone);
  const after = previewed?.drones.find((other) => other.id === id);
  const boosts = view.boosts.filter(({ drones }) => drones.includes(id));
  const charged = (card.ability?.onceARound || card.ward?.onceARound) && !scene.used.has(id);
  const place = `${owner === near ? "" : "Enemy "}${card.name} in the ${LANE_NAMES[drone.lane]} lane`;
  return (
    <button
      type="button"
      className="lanes-drone"
      data-piece={id}
      data-exhausted={flag(!ready)}
      data-acting={flag(acting === id)}
      data-attacking={flag(attacker === id)}
      data-aura={flag(card.aura || card.ward?.whose === "friend")}
      data-shielded={flag(shield > 0)}
      data-boosted={flag(boosts.length > 0)}
      aria-label={`${place}, ${ready ? "ready" : "exhausted"}, attack ${attack}, hull ${hull}, shield ${shield}, speed ${speed}. ${card.text}${charged ? " Not yet used." : ""}`}
      {...picker.bind({ id, pick: id })}
    >
      <span className="lanes-drone-art">
        <Art shape={SHAPES[drone.card]} />
      </span>
      <span className="lanes-drone-name">{card.name}</span>
      {charged && <span className="lanes-charge">1×</span>}
      <Stat kind="speed" value={speed} printed={card.speed} />
      {card.shield > 0 && <Stat kind="shield" value={shield} printed={card.shield} />}
      <Stat kind="attack" value={attack} printed={card.attack} />
      <Stat kind="hull" value={hull} printed={card.hull} />
      {previewed && <Forecast change={after ? after.hull + after.shield - hull - shield : "gone"} />}
    </button>
  );
}

/** A mine, or a tactic that is counting down. */
export function Marker({ piece, scene }: { piece: View["mines" | "fuses"][number]; scene: Scene }): ReactNode {
  const { id, card, owner } = piece;
  const { name, text } = LANES_CARDS[card];
  const waits = "left" in piece ? piece.left : null;
  const what = waits === null ? "mine" : `strikes in ${waits} ${waits === 1 ? "round" : "rounds"}`;
  const goesOff = scene.previewed && waits === null && !scene.previewed.mines.some((mine) => mine.id === id);
  return (
    <button
      type="button"
      className="lanes-marker"
      data-piece={id}
      data-seat={owner}
      data-acting={flag(scene.acting === id || goesOff)}
      aria-label={`${owner === scene.near ? "" : "Enemy "}${name}, ${what}. ${text}`}
      {...scene.picker.bind({ id, pick: id })}
    >
      <Art shape={SHAPES[card]} />
      <span className="lanes-marker-name">{name}</span>
      {waits !== null && <Stat kind="wait" value={waits} />}
    </button>
  );
}
