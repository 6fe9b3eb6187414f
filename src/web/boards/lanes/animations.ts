import type { Seat } from "knockon";
import { useFollow, useLeadIn, useStep } from "knockon/react";
import { useLayoutEffect, useRef } from "react";
import { centreOf, makeStage, type Point, type Stage, towards } from "./stage.ts";
import type { Lanes, SeenEvent, SeenStep } from "./types.ts";

const RING: Keyframe[] = [
  { scale: 0.4, opacity: 1 },
  { scale: 1.5, opacity: 0 },
];
const RISE: Keyframe[] = [
  { scale: 0.6 },
  { scale: 1.1, opacity: 1, offset: 0.25 },
  { opacity: 1, offset: 0.7 },
  { translate: "0 -26px", opacity: 0 },
];
const ARRIVE: Keyframe[] = [{ scale: 0.3, opacity: 0 }, { scale: 1.12, opacity: 1, offset: 0.7 }, { scale: 1 }];
const SHAKE: Keyframe[] = [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px 0` }));
const SHOW: Keyframe[] = [
  { scale: 0.7, opacity: 0 },
  { scale: 1, opacity: 1, offset: 0.15 },
  { scale: 1, opacity: 1, offset: 0.85 },
  { scale: 1.08, opacity: 0 },
];

/** The last copy of a card in the hand, which is the one that comes and goes. */
const inHand = (stage: Stage, card: string): HTMLElement | null =>
  stage.find(`.lanes-hand li:nth-last-child(1 of :has([data-card="${card}"])) .lanes-card`);

async function playCard(stage: Stage, { events }: SeenStep, near: Seat): Promise<void> {
  const played = events.find((event) => event.type === "cardPlayed");
  if (!played) return;
  const card = played.seat === near ? inHand(stage, played.card) : null;
  if (!card) return stage.animate(stage.find(".lanes-spotlight"), SHOW, 1200, true);
  const lane = events.map((event) => ("lane" in event ? event.lane : null)).find((place) => place !== null) ?? 1;
  const goal = stage.find(`[data-lane="${lane}"]`) ?? card;
  return stage.animate(
    card,
    [{}, { translate: towards(centreOf(card), centreOf(goal), 0.8), scale: 0.5, opacity: 0 }],
    260,
    true,
  );
}

/** Each hit is a shot from the piece that dealt it. One with no piece behind it falls from above. */
async function shoot(stage: Stage, event: SeenEvent): Promise<unknown> {
  if (event.type === "attacked") {
    const [attacker, target] = [stage.piece(event.subject), stage.piece(event.target)];
    if (!attacker || !target) return undefined;
    const lunge = towards(centreOf(attacker), centreOf(target), 0.3);
    return stage.animate(
      attacker,
      [{ zIndex: 4 }, { translate: lunge, scale: 1.12, zIndex: 4, offset: 0.45 }, { zIndex: 4 }],
      380,
    );
  }
  if (event.type !== "damaged") return undefined;
  const [source, target] = [stage.piece(event.source), stage.piece(event.subject)];
  if (!target) return undefined;
  const to = centreOf(target);
  const from = source ? centreOf(source) : { x: to.x + 40, y: to.y - 110 };
  const rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  return stage.flash(
    "bolt",
    target,
    [
      { translate: towards(to, from), rotate, opacity: 0 },
      { translate: towards(to, from), rotate, opacity: 1, offset: 0.3 },
      { rotate },
    ],
    380,
  );
}

function explode(stage: Stage, id: string): Promise<unknown> {
  const piece = stage.piece(id);
  const shards = [0, 1, 2, 3, 4, 5, 6].map((turn) => {
    const flight = `${Math.cos(turn * 0.9) * 48}px ${Math.sin(turn * 0.9) * 48}px`;
    return stage.flash("shard", piece, [{}, { translate: flight, rotate: "200deg", scale: 0.3, opacity: 0 }], 420);
  });
  const fade = stage.animate(piece, [{}, { scale: 1.15, offset: 0.25 }, { scale: 0.4, opacity: 0 }], 420, true);
  return Promise.all([...shards, fade, stage.flash("blast", piece, RING, 420)]);
}

/** What leads up to a step, on the view before it, where the played card and the dead are still there. */
async function leadIn(stage: Stage, step: SeenStep, near: Seat): Promise<void> {
  await playCard(stage, step, near);
  await Promise.all(step.events.map((event) => shoot(stage, event)));
  const gone = step.events.flatMap((event) =>
    event.type === "destroyed" ? event.drones.map(({ id }) => id) : event.type === "mineSpent" ? [event.subject] : [],
  );
  await Promise.all(gone.map((id) => explode(stage, id)));
}

function follow(stage: Stage, event: SeenEvent): unknown[] {
  const supply = (seat: Seat, stat: string): Element | null =>
    stage.find(`.lanes-bridge[data-seat="${seat}"] [data-stat="${stat}"]`);
  switch (event.type) {
    case "deployed":
    case "mineLaid":
      return [stage.animate(stage.piece(event.subject), ARRIVE, 300)];
    case "damaged": {
      const piece = stage.piece(event.subject);
      return [stage.animate(piece, SHAKE, 260), stage.flash("loss", piece, RISE, 520, `−${event.amount}`)];
    }
    case "prevented":
      return [event.source, event.subject].map((id) => stage.flash("ward", stage.piece(id), RING, 420));
    case "readied":
    case "strengthened":
      return [stage.flash("ward", stage.piece(event.subject), RING, 360)];
    case "repaired":
      return [stage.flash("gain", supply(event.seat, "hull"), RISE, 520, `+${event.amount}`)];
    case "energyGained":
      return [stage.flash("gain", supply(event.seat, "energy"), RISE, 520, `+${event.amount}`)];
    case "cardsDrawn": {
      const slide = [{ translate: "60px 0", opacity: 0 }, {}];
      const cards = (event.cards ?? []).map((card) => stage.animate(inHand(stage, card), slide, 320));
      return [...cards, stage.flash("gain", supply(event.seat, "cards"), RISE, 420, `+${event.count}`)];
    }
    case "roundStarted":
      return [stage.flash("banner", stage.find(".lanes-field"), SHOW, 800, `Round ${event.round}`)];
    default:
      return [];
  }
}

export function useAnimations(board: { readonly current: HTMLElement | null }, near: Seat): void {
  const { position } = useStep<Lanes>();
  const held = useRef<Animation[]>([]);
  const places = useRef(new Map<string, Point>());

  // A held frame must end just as the view that it led up to is drawn: sooner, and the piece would flash back.
  useLayoutEffect(() => {
    if (position) for (const animation of held.current.splice(0)) animation.cancel();
  }, [position]);

  useLeadIn<Lanes>(async (cue) => {
    if (!board.current) return;
    const stage = makeStage(board.current, cue, held.current);
    await leadIn(stage, cue.step, near);
    places.current.clear();
    for (const { id } of cue.before?.drones ?? []) {
      const drone = stage.piece(id);
      if (drone) places.current.set(id, centreOf(drone));
    }
  });

  useFollow<Lanes>(async (cue) => {
    if (!board.current) return;
    const stage = makeStage(board.current, cue, held.current);
    // Every drone that is somewhere else now glides there: one that moved, and those that made room.
    const glides = [...places.current].map(([id, from]) => {
      const drone = stage.piece(id);
      const to = drone && centreOf(drone);
      const moved = to && Math.hypot(to.x - from.x, to.y - from.y) > 12;
      return moved && stage.animate(drone, [{ translate: towards(to, from) }, {}], 320);
    });
    await Promise.all([...glides, ...cue.step.events.flatMap((event) => follow(stage, event))]);
  });
}
