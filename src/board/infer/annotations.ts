// A list that runs beside a hand, with a record for each card, says something about those cards: what hints have told
// of them, for instance. It is written on the cards instead of being laid out.
import { isThing, phrase } from "./faces.ts";
import { isRecord } from "./values.ts";
import type { Zone } from "./zones.ts";

export function annotateHands(zones: readonly Zone[]): Zone[] {
  const handOf = (zone: Zone): Zone | undefined =>
    zones.find(
      ({ kind, seat, things }) => kind === "hand" && seat === zone.seat && things.length === zone.things.length,
    );
  const isRemark = ({ value, id }: Zone["things"][number]): boolean =>
    isRecord(value) && !isThing(value) && id === undefined && !("card" in value);
  const annotations = zones.filter(
    (zone) =>
      zone.kind === "row" &&
      zone.seat !== null &&
      zone.things.length > 0 &&
      zone.things.every(isRemark) &&
      handOf(zone),
  );
  return zones
    .filter((zone) => !annotations.includes(zone))
    .map((zone) => {
      const remarks = annotations.filter((other) => handOf(other) === zone);
      if (remarks.length === 0) return zone;
      const things = zone.things.map((thing) => {
        const notes = remarks.map(({ things }) => ({ label: "", values: [phrase(things[thing.index].value)] }));
        return { ...thing, face: thing.face && { ...thing.face, notes: [...(thing.face.notes ?? []), ...notes] } };
      });
      return { ...zone, things };
    });
}
