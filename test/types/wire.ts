// Compiles only while each schema of the server's OpenAPI description matches the type that clients are given.
import type { MatchRecord } from "knockon";
import type * as z from "zod";
import type * as Wire from "../../src/protocol/messages.ts";
import type { answers } from "../../src/server/http/answers.ts";

/** Every field of a type, at any depth, such as "seats.bot.id". */
type Fields<T> = T extends readonly (infer Item)[] ? Fields<Item> : T extends object ? FieldsOf<Required<T>> : never;
type FieldsOf<T, Key = keyof T> = Key extends keyof T & string
  ? string extends Key
    ? never
    : Key | `${Key}.${Fields<T[Key]>}`
  : never;

/** An event's fields are the game's own, and a failure's `cause` never travels. */
type Unchecked = `${string}events.${string}` | "error.cause";

type Answer<Name extends keyof typeof answers> = z.output<(typeof answers)[Name]>;

/** The fields that only one of the two has, or a note if a field's type differs. */
type Drift<Name extends keyof typeof answers, T> =
  | Exclude<Fields<Answer<Name>> | Fields<T>, (Fields<Answer<Name>> & Fields<T>) | Unchecked>
  | (Answer<Name> extends T ? never : `a type differs in ${Name}`);

type None<T extends never> = T;

export type Checks = [
  None<Drift<"error", Wire.ErrorAnswer>>,
  None<Drift<"games", Wire.GameInfo[]>>,
  None<Drift<"created", Wire.MatchCreated>>,
  None<Drift<"page", Wire.MatchPage>>,
  // A bot's seat has no token.
  None<Drift<"seat", Partial<Wire.SeatTaken>>>,
  None<Drift<"rematch", Wire.RematchTaken>>,
  None<Drift<"state", Wire.MatchState>>,
  None<Drift<"drafts", Wire.DraftsAnswer>>,
  None<Drift<"steps", Wire.StepsAnswer>>,
  None<Drift<"history", Wire.History>>,
  None<Drift<"record", MatchRecord & { more?: true }>>,
  None<Drift<"line", Wire.ChatLine>>,
  None<Drift<"chat", { chat: Wire.ChatLine[] }>>,
  // @ts-expect-error: a field that the schema lacks is found
  None<Drift<"line", Wire.ChatLine & { colour?: string }>>,
];
