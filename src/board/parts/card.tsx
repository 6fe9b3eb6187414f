import type { ComponentProps, ReactNode } from "react";
import { colourNamed, type Face } from "../infer/faces.ts";
import { longestWord, seatColour, Thing, type ThingProps, variables } from "./thing.tsx";

export interface CardProps extends ThingProps {
  /** Null is a card that lies face down. */
  readonly face: Face | null;
  /** How many there are, for a stack of equal cards. */
  readonly count?: number | undefined;
  /** Its place among cards that are picked in order, from 1. */
  readonly order?: number | undefined;
}

const FACE_DOWN: Face = { title: "Hidden card", hidden: true };

/** All that a face says, on one line. */
export function faceInWords({ title, cost, text, notes = [] }: Face): string {
  const more = notes.map(({ label, values }) => `${label} ${values.join(", ")}`.trim());
  return [title, cost !== undefined && `Cost ${cost}`, text, ...more].filter(Boolean).join(" · ");
}

export function Card({ face, count, order, ...rest }: CardProps): ReactNode {
  const words = faceInWords(face ?? FACE_DOWN);
  return (
    <Thing
      className="kt-card"
      aria-label={count === undefined ? words : `${words}: ${count}`}
      title={words}
      data-empty={(count === 0 && face?.glyph !== "0") || undefined}
      {...rest}
    >
      <CardFace face={face ?? FACE_DOWN} />
      {count !== undefined && String(count) !== face?.glyph && <span className="kt-count">{count}</span>}
      {rest.selected && <span className="kt-order">{order ?? "✓"}</span>}
    </Thing>
  );
}

function CardFace({ face }: { face: Face }): ReactNode {
  const { title, glyph, cost, text, colour, ink, picture, hidden, seat, notes = [] } = face;
  const caption = glyph && title.endsWith(glyph) ? title.slice(0, -glyph.length).trim() : title;
  const style = variables({
    "--tint": colour,
    "--ink": ink,
    "--letters": longestWord(caption),
    "--glyphs": [...(glyph ?? "")].length || undefined,
  });
  return (
    <span className="kt-face" data-hidden={hidden} data-seat={seatColour(seat)} style={style}>
      {!hidden && caption && <span className="kt-title">{caption}</span>}
      {picture ? <img src={picture} alt="" draggable={false} /> : glyph && <span className="kt-glyph">{glyph}</span>}
      {text && (
        <span className="kt-text" data-long={text.length > 11 || undefined}>
          {text}
        </span>
      )}
      {notes.length > 0 && (
        <span className="kt-notes">
          {notes.map((note) => (
            <Note key={note.label} {...note} />
          ))}
        </span>
      )}
      {cost !== undefined && <span className="kt-cost">{cost}</span>}
    </span>
  );
}

function Note({ label, values }: NonNullable<Face["notes"]>[number]): ReactNode {
  if (values.length > 0 && values.every(colourNamed))
    return (
      <span>
        {[...new Set(values)].map((name) => (
          <i key={name} className="kt-dot" style={variables({ "--tint": colourNamed(name) })} />
        ))}
      </span>
    );
  // A list's label is a plural, which its items explain well enough.
  const isList = values.length > 1 || (values.length === 1 && /[^s]s$/.test(label) && values[0].length === 1);
  return (
    <span>
      {isList ? values.join(values.every(({ length }) => length === 1) ? "\u200a" : " ") : `${label} ${values}`}
    </span>
  );
}

export interface HandProps extends ComponentProps<"fieldset"> {
  readonly label: string;
}

/** Cards side by side under a label. They wrap when there are many. */
export function Hand({ label, children, ...rest }: HandProps): ReactNode {
  return (
    <fieldset className="kt-hand" aria-label={label} {...rest}>
      <span className="kt-label">{label}</span>
      <div className="kt-cards">{children}</div>
    </fieldset>
  );
}

export interface PileProps extends ThingProps {
  readonly label: string;
  readonly count: number;
  /** Left out, the pile lies face down. */
  readonly top?: Face | null | undefined;
}

/** Any number of cards as one, with their count. */
export function Pile({ label, count, top, ...rest }: PileProps): ReactNode {
  return (
    <Thing className="kt-pile" aria-label={`${label}: ${count} ${count === 1 ? "card" : "cards"}`} {...rest}>
      <span className="kt-label">{label}</span>
      <span className="kt-card" data-depth={Math.min(count, 2)}>
        {count > 0 && <CardFace face={top ?? FACE_DOWN} />}
        <span className="kt-count">{count}</span>
      </span>
    </Thing>
  );
}
