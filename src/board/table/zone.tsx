// Draws one zone with the board's parts, and connects its things to the decision.
import { type ReactNode, useState } from "react";
import { cellName } from "../infer/grids.ts";
import { keyOf } from "../infer/values.ts";
import type { CardZone, GridZone, Thing, Zone } from "../infer/zones.ts";
import { Card, faceInWords, Hand, Pile } from "../parts/card.tsx";
import { Counter } from "../parts/counter.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Cell, Grid, Piece } from "../parts/grid.tsx";
import { seatColour, type ThingProps, variables } from "../parts/thing.tsx";
import type { Decision } from "./use-decision.ts";

/** Equal cards in a longer row than this are stacked. */
const MOST_UNSTACKED = 4;
/** Text of fewer characters, such as "2 coins", fits on any card. */
const SHORT_TEXT = 12;

export interface ZoneProps<Kind extends Zone = Zone> {
  readonly zone: Kind;
  readonly decision: Decision;
  readonly changed: ReadonlySet<string>;
}

/** The props that make an element stand for a thing, a zone or a seat. */
export function connect(decision: Decision, key: string, thing?: Thing): Omit<ThingProps, "value"> {
  const { moves, pressed, focus, waiting } = decision;
  return {
    id: thing?.id,
    offered: !waiting && moves.has(key),
    selected: pressed.includes(key) || (focus === key && moves.has(key)),
    onClick({ nativeEvent }) {
      // Nobody should play a card that they have had no way to see or, on a phone, to read.
      const isTouch = (nativeEvent as PointerEvent).pointerType === "touch" || matchMedia("(hover: none)").matches;
      decision.press(key, !!thing?.face?.hidden || (isTouch && (thing?.face?.text?.length ?? 0) >= SHORT_TEXT));
    },
    ...(decision.instead.has(key) && { "aria-disabled": false }),
    onPointerEnter: () => decision.point(key),
    onPointerLeave: () => decision.point(null),
    onFocus: () => decision.point(key),
    onBlur: () => decision.point(null),
    ...{ "data-suggested": decision.suggested?.has(key) || undefined },
    ...{ "data-key": key, "data-via": moves.get(key)?.[0].binding?.kind },
  };
}

export function ZoneView({ zone, decision, changed }: ZoneProps): ReactNode {
  switch (zone.kind) {
    case "grid":
      return <GridView {...{ zone, decision, changed }} />;
    case "pile":
      return <PileView {...{ zone, decision, changed }} />;
    case "counter":
    case "text": {
      const value = zone.about === undefined ? zone.text : <SeatName seat={zone.about} decision={decision} />;
      return <Counter label={zone.label} value={value} {...connect(decision, zone.key)} />;
    }
    case "counters":
      return (
        <fieldset className="kt-counters" aria-label={zone.label}>
          {zone.seat === null && <span className="kt-label">{zone.label}</span>}
          {zone.things.map((thing) => (
            <Counter
              key={thing.key}
              label={[
                thing.face?.glyph !== String(thing.count) &&
                  thing.face?.glyph !== thing.face?.title &&
                  thing.face?.glyph,
                thing.face?.title,
              ]
                .filter(Boolean)
                .join(" ")}
              value={thing.count ?? "–"}
              {...connect(decision, thing.key, thing)}
            />
          ))}
        </fieldset>
      );
    default:
      return <CardsView {...{ zone, decision, changed }} />;
  }
}

export function SeatName({ seat, decision }: { seat: number; decision: Decision }): ReactNode {
  return (
    <span className="kt-name" data-seat={seatColour(seat)}>
      <i className="kt-dot" />
      <bdi>{decision.situation.seatName(seat)}</bdi>
    </span>
  );
}

/** One of each kind of card, with how many there are of it. */
function stacked(things: readonly Thing[]): Thing[] {
  const stacks = new Map<string, Thing>();
  for (const thing of things) {
    const first = stacks.get(keyOf(thing.value));
    stacks.set(keyOf(thing.value), first ? { ...first, count: (first.count ?? 1) + 1 } : thing);
  }
  return [...stacks.values()];
}

/** How many things to put in a row, so that the rows are about equally long. */
export const across = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most)) || 1;

function CardsView({ zone, decision }: ZoneProps<CardZone>): ReactNode {
  const { kind, things, label, key } = zone;
  const { moves, picked, pressed, question } = decision;
  const isInUse = things.some(
    (thing) => moves.get(thing.key)?.[0].binding?.zone?.key === key || pressed.includes(thing.key),
  );
  const stacks =
    kind === "row" && things.length > MOST_UNSTACKED && !isInUse && !things.some(({ face }) => face?.hidden);
  const shown = stacks ? stacked(things) : things;
  // A list that is one of several may be picked as a whole, by any of its cards.
  const whole = moves.get(key)?.[0].binding?.kind === "pile" || pressed.includes(key);
  if (things.length === 0 && zone.seat !== null && kind === "row" && !whole) return null;
  const areWords =
    things.length > 0 &&
    things.every(
      ({ face }) =>
        face &&
        !face.hidden &&
        !face.glyph &&
        (face.text?.length ?? 0) < SHORT_TEXT &&
        !face.picture &&
        !face.notes?.length,
    );
  return (
    <Hand
      label={label}
      data-kind={kind}
      data-crowded={shown.length > 7 || undefined}
      data-words={areWords || undefined}
      data-many={(zone.seat === null && shown.length > 7 && kind !== "track") || undefined}
      style={variables({ "--wide": across(shown.length, 10), "--narrow": across(shown.length, 5) })}
    >
      {shown.map((thing) => (
        <Card
          key={thing.key}
          face={thing.face}
          count={thing.count}
          order={question?.ordered && picked.includes(thing.key) ? picked.indexOf(thing.key) + 1 : undefined}
          {...connect(decision, whole ? key : thing.key, thing)}
          data-key={thing.key}
        />
      ))}
      {things.length === 0 && (
        <Card face={{ title: "" }} aria-label={`${label}: empty`} data-depth="0" {...connect(decision, key)} />
      )}
    </Hand>
  );
}

function PileView({ zone: { things, label, key }, decision }: ZoneProps<CardZone>): ReactNode {
  const [open, setOpen] = useState(false);
  const props = connect(decision, key);
  const seen = things.filter(({ face }) => !face?.hidden);
  const browse = seen.length > 0 && decision.moves.get(key)?.[0].binding?.kind !== "pile";
  return (
    <>
      <Pile
        label={label}
        count={things.length}
        top={things.at(-1)?.face}
        {...props}
        {...(browse && {
          offered: false,
          "aria-disabled": false,
          "aria-haspopup": "dialog",
          tabIndex: 0,
          onClick: () => setOpen(true),
        })}
      />
      {open && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Hand label={`${things.length} in all`}>
            {stacked(things)
              .sort((a, b) => (a.face?.title ?? "").localeCompare(b.face?.title ?? ""))
              .map(({ key, face, count }) => (
                <Card key={key} face={face} count={count} />
              ))}
          </Hand>
        </Dialog>
      )}
    </>
  );
}

function GridView({ zone, decision, changed }: ZoneProps<GridZone>): ReactNode {
  const { label, columns, rows, checkered, flipped, things } = zone;
  return (
    <Grid {...{ label, columns, rows, checkered, flipped }}>
      {things.map((thing) => {
        const { key, index, face, visitor } = thing;
        const words = [face, visitor].flatMap((one) =>
          one
            ? [one.seat === undefined ? "" : decision.situation.seatName(one.seat), faceInWords(one)].join(" ").trim()
            : [],
        );
        return (
          <Cell
            key={key}
            label={`${cellName(zone, index)}: ${words.join(", ") || "empty"}`}
            changed={changed.has(key)}
            {...connect(decision, key, thing)}
          >
            {face && <Piece face={face} />}
            {visitor && <Piece face={visitor} />}
          </Cell>
        );
      })}
    </Grid>
  );
}
