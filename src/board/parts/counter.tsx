import type { ReactNode } from "react";
import { Thing, type ThingProps } from "./thing.tsx";

export interface CounterProps extends Omit<ThingProps, "value"> {
  readonly label: string;
  readonly value: ReactNode;
}

/** A number or a few words, with a label. A number flashes when it changes. */
export function Counter({ label, value, ...rest }: CounterProps): ReactNode {
  return (
    <Thing className="kt-counter" {...rest}>
      <span className="kt-label">{label}</span>{" "}
      <b key={typeof value === "object" ? "" : String(value)} data-flash={/^-?\d+$/.test(String(value)) || undefined}>
        {value}
      </b>
    </Thing>
  );
}
