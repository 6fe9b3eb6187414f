// A game's options as JSON Schema, from which the lobby draws its form.
import { createRequire } from "node:module";
import type { Game } from "knockon";
import { toJSONSchema } from "zod";
import { resolveOwn } from "../node/own-files.ts";
import type { GameInfo } from "../protocol/messages.ts";

/** What a schema may offer beside `validate`: its library's name, and the Standard JSON Schema interface. */
interface Describing {
  readonly vendor?: string;
  readonly jsonSchema?: { input(options: object): Record<string, unknown> };
}

/** Loaded only for a game that needs it, since each brings a whole schema library. */
function converter(name: string, exported: string): (schema: unknown, settings: object) => Record<string, unknown> {
  const file = resolveOwn(name);
  return createRequire(file)(file)[exported];
}

export function describeOptions({ options }: Game): GameInfo["options"] {
  if (!options) return null;
  const { vendor, jsonSchema } = options["~standard"] as Describing;
  try {
    if (jsonSchema) return jsonSchema.input({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } });
    if ("_zod" in options) return toJSONSchema(options as never, { io: "input", unrepresentable: "any" });
    if (vendor === "zod") return converter("zod-to-json-schema", "zodToJsonSchema")(options, { $refStrategy: "none" });
    if (vendor !== "valibot") return null;
    return converter("@valibot/to-json-schema", "toJsonSchema")(options, { typeMode: "input", errorMode: "ignore" });
  } catch {
    // Not every check can be put as JSON Schema. The options still work.
    return null;
  }
}
