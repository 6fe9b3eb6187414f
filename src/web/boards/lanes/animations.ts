// The animation of each kind of event. Lead-ins run on the view before a step, and follows on the view after it.
import type { Seat } from "knockon";
import { useFollow, useLeadIn, useStep } from "knockon/react";
import { useLayoutEffect, useRef } from "react";
import { type Animator, centreOf, makeAnimator, type Point, towards } from "./animator.ts";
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
const inHand = (animator: Animator, card: string): HTMLElement | null =>
  animator.find(`.lanes-hand li:nth-last-child(1 of :has([data-card="${card}"])) .lanes-card`);

async function playCard(animator: Animator, { events }: SeenStep, near: Seat): Promise<void> {
  const played = events.find((event) => event.type === "cardPlayed");
  if (!played) return;
  const card = played.seat === near ? inHand(animator, played.card) : null;
  if (!card) return animator.animate(animator.find(".lanes-spotlight"), SHOW, 1200, true);
  const lane = events.map((event) => ("lane" in event ? event.lane : null)).find((place) => place !== null) ?? 1;
  const goal = animator.find(`[data-lane="${lane}"]`) ?? card;
  return animator.animate(
    card,
    [{}, { translate: towards(centreOf(card), centreOf(goal), 0.8), scale: 0.5, opacity: 0 }],
    260,
    true,
  );
}

/** Each hit is a shot from the piece that dealt it. One with no piece behind it falls from above. */
async function shoot(animator: Animator, event: SeenEvent): Promise<unknown> {
  if (event.type === "attacked") {
    const [attacker, target] = [animator.piece(event.subject), animator.piece(event.target)];
    if (!attacker || !target) return undefined;
    const lunge = towards(centreOf(attacker), centreOf(target), 0.3);
    return animator.animate(
      attacker,
      [{ zIndex: 4 }, { translate: lunge, scale: 1.12, zIndex: 4, offset: 0.45 }, { zIndex: 4 }],
      380,
    );
  }
  if (event.type !== "damaged") return undefined;
  const [source, target] = [animator.piece(event.source), animator.piece(event.subject)];
  if (!target) return undefined;
  const to = centreOf(target);
  const from = source ? centreOf(source) : { x: to.x + 40, y: to.y - 110 };
  const rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  return animator.flash(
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

function explode(animator: Animator, id: string): Promise<unknown> {
  const piece = animator.piece(id);
  const shards = [0, 1, 2, 3, 4, 5, 6].map((turn) => {
    const flight = `${Math.cos(turn * 0.9) * 48}px ${Math.sin(turn * 0.9) * 48}px`;
    return animator.flash("shard", piece, [{}, { translate: flight, rotate: "200deg", scale: 0.3, opacity: 0 }], 420);
  });
  const fade = animator.animate(piece, [{}, { scale: 1.15, offset: 0.25 }, { scale: 0.4, opacity: 0 }], 420, true);
  return Promise.all([...shards, fade, animator.flash("blast", piece, RING, 420)]);
}

/** What leads up to a step, on the view before it, where the played card and the dead are still there. */
async function leadIn(animator: Animator, step: SeenStep, near: Seat): Promise<void> {
  await playCard(animator, step, near);
  await Promise.all(step.events.map((event) => shoot(animator, event)));
  const gone = step.events.flatMap((event) =>
    event.type === "destroyed" ? event.drones.map(({ id }) => id) : event.type === "mineSpent" ? [event.subject] : [],
  );
  await Promise.all(gone.map((id) => explode(animator, id)));
}

function follow(animator: Animator, event: SeenEvent): unknown[] {
  const supply = (seat: Seat, stat: string): Element | null =>
    animator.find(`.lanes-bridge[data-seat="${seat}"] [data-stat="${stat}"]`);
  switch (event.type) {
    case "deployed":
    case "mineLaid":
      return [animator.animate(animator.piece(event.subject), ARRIVE, 300)];
    case "damaged": {
      const piece = animator.piece(event.subject);
      return [animator.animate(piece, SHAKE, 260), animator.flash("loss", piece, RISE, 520, `−${event.amount}`)];
    }
    case "prevented":
      return [event.source, event.subject].map((id) => animator.flash("ward", animator.piece(id), RING, 420));
    case "readied":
    case "strengthened":
      return [animator.flash("ward", animator.piece(event.subject), RING, 360)];
    case "repaired":
      return [animator.flash("gain", supply(event.seat, "hull"), RISE, 520, `+${event.amount}`)];
    case "energyGained":
      return [animator.flash("gain", supply(event.seat, "energy"), RISE, 520, `+${event.amount}`)];
    case "cardsDrawn": {
      const slide = [{ translate: "60px 0", opacity: 0 }, {}];
      const cards = (event.cards ?? []).map((card) => animator.animate(inHand(animator, card), slide, 320));
      return [...cards, animator.flash("gain", supply(event.seat, "cards"), RISE, 420, `+${event.count}`)];
    }
    case "roundStarted":
      return [animator.flash("banner", animator.find(".lanes-field"), SHOW, 800, `Round ${event.round}`)];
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
    const animator = makeAnimator(board.current, cue, held.current);
    await leadIn(animator, cue.step, near);
    places.current.clear();
    for (const { id } of cue.before?.drones ?? []) {
      const drone = animator.piece(id);
      if (drone) places.current.set(id, centreOf(drone));
    }
  });

  useFollow<Lanes>(async (cue) => {
    if (!board.current) return;
    const animator = makeAnimator(board.current, cue, held.current);
    // Every drone that is somewhere else now glides there: one that moved, and those that made room.
    const glides = [...places.current].map(([id, from]) => {
      const drone = animator.piece(id);
      const to = drone && centreOf(drone);
      const moved = to && Math.hypot(to.x - from.x, to.y - from.y) > 12;
      return moved && animator.animate(drone, [{ translate: towards(to, from) }, {}], 320);
    });
    await Promise.all([...glides, ...cue.step.events.flatMap((event) => follow(animator, event))]);
  });
}
