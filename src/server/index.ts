export type { Limits } from "./limits.ts";
export type { GameSource, MatchEnd, PluginOptions, Reloaded, ServerControls, User } from "./options.ts";
export { knockonPlugin } from "./plugin.ts";
export { createServer, type ServerOptions } from "./server.ts";
