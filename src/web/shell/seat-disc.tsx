import type { ReactNode } from "react";
import { Icon } from "../ui/index.ts";

/** A seat's colour, and whether a person, a bot or nobody is in it. */
export function SeatDisc({ seat, kind }: { seat: number; kind: "person" | "bot" | "free" }): ReactNode {
  return (
    <span className={`disc ${kind}`} data-seat={seat % 8}>
      {kind !== "free" && <Icon name={kind} />}
    </span>
  );
}
