// Looks: what an author may say about a game's appearance, as data. The table infers whatever they leave out.
import type { ActionOf, Game, Seat, ViewEventOf, ViewOf } from "knockon";

/** How one card or piece looks. Colours are CSS colours. */
export interface Look {
  readonly title?: string | undefined;
  /** A character or two, or an emoji, drawn large. */
  readonly glyph?: string | undefined;
  readonly cost?: number | string | undefined;
  readonly text?: string | undefined;
  /** A card's tint, or a piece's disc. A piece that has a glyph and no colour has no disc. */
  readonly colour?: string | undefined;
  /** The colour of the glyph. */
  readonly ink?: string | undefined;
  /** The address of a picture, such as an imported file. */
  readonly picture?: string | undefined;
}

/** Looks by a thing's name, or a function of its value in the view. */
export type LookTable = Readonly<Record<string, Look | undefined>> | { of(value: unknown): Look | undefined }["of"];

/** How one field of the view is shown. */
export interface ZoneLook {
  readonly label?: string;
  /** "seat" is for a number that stands for a seat, and "card" for a single card. */
  readonly as?: "hand" | "row" | "pile" | "supply" | "grid" | "counters" | "card" | "seat" | "text";
  /** Whether the field is a list with an entry for each seat, lies in the middle, or is the viewer's own. */
  readonly place?: "seats" | "shared" | "own";
  /** Names of cards, in the order in which to show them. */
  readonly order?: readonly string[];
  /** A grid's columns from the left: how many, or their names. A cell's name is its column's and then its row's. */
  readonly columns?: number | readonly string[];
  /** The names of a grid's rows, from the top. */
  readonly rows?: readonly string[];
  /** Whether the view lists a grid column by column, each from the bottom. */
  readonly byColumn?: boolean;
  readonly checkered?: boolean;
  /** The seats that see a grid from its far side. */
  readonly flipFor?: readonly Seat[];
}

/** Words for an action or a choice. In `prompt` and `log`, `{name}` stands for a field. */
export interface ActionLook {
  /** On its button. */
  readonly label?: string;
  /** Above the controls. A choice's prompt may name the fields of its `about`. */
  readonly prompt?: string;
  /** Its line in the log, which may name `{seat}`, `{input}` and the input's fields. */
  readonly log?: string;
  /** The zone whose things the input names: one for all of it, or one for each field. Null gives buttons. */
  readonly from?: string | null | Readonly<Record<string, string | null>>;
  /** Words for its options, by the option as text: `{ null: "Nothing", q: "Queen" }`. */
  readonly options?: Readonly<Record<string, string>>;
}

type Fields<View> = unknown extends View ? string : (keyof View & string) | `${keyof View & string}.${string}`;
type EventWords<Event> = string | { of(event: Event, seatName: (seat: Seat) => string): string | undefined }["of"];

/** The default export of a game's looks file. */
export interface Looks<G extends Game = Game> {
  /** The rules in brief, a short paragraph each. */
  readonly rules?: readonly string[];
  readonly cards?: LookTable;
  /** What stands on a grid. By default `cards`. */
  readonly pieces?: LookTable;
  /** By field, with dots for nested fields and nothing for the seat: "players.hand". A string is a label. */
  readonly zones?: { readonly [Field in Fields<ViewOf<G>>]?: ZoneLook | string | false };
  /** By type. A string is a label. */
  readonly actions?: { readonly [Type in ActionOf<G>["type"]]?: ActionLook | string };
  /** A line in the log for each type of event: text in which `{name}` stands for a field, or a function. */
  readonly events?: {
    readonly [Type in ViewEventOf<G>["type"]]?: EventWords<ViewEventOf<G> & { type: Type }>;
  };
  /** A few words beside a seat's name, such as its score. */
  seat?(view: ViewOf<G>, seat: Seat): string | undefined;
}

export function zoneLook(looks: Looks, field: string): ZoneLook | false {
  const look = own(looks.zones, field) ?? {};
  return typeof look === "string" ? { label: look } : look;
}

export function actionLook(looks: Looks, type: string): ActionLook {
  const look = own(looks.actions, type) ?? {};
  return typeof look === "string" ? { label: look } : look;
}

/** An entry of a table whose keys come from a game, and may be "constructor". */
export function own<Value>(table: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}
