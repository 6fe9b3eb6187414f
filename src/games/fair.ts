import * as z from "zod";

/**
 * The option that evens out a game's seats. It is off unless asked for, so that a record which does not name it
 * replays by the plain rules, and the lobby asks for it.
 */
export const fairOption = (description: string) =>
  z.boolean().default(false).meta({ title: "Fair start", description, lobbyDefault: true });
