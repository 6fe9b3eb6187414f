// Makes ids, tokens and seeds, and hashes tokens for storage.
import { createHash, createHmac, randomBytes } from "node:crypto";

export const ID_PATTERN = /^[0-9a-f]{32}$/;

/**
 * The time, then 96 random bits, since a private match's id is all that guards it. The time keeps live matches
 * together in the database's indexes, so that a commit writes fewer pages.
 */
export function makeId(): string {
  const seconds = Math.floor(Date.now() / 1000) >>> 0;
  return seconds.toString(16).padStart(8, "0") + randomBytes(12).toString("hex");
}

/** A token or a seed. It has no "-", which a command line would take for a flag. */
export const makeSecret = (): string => randomBytes(24).toString("hex");

/** A token is random and long, so a fast hash is enough. */
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("base64url");

/** A token that only the holder of `token` can work out: not even from the database, which has just its hash. */
export const deriveToken = (token: string, purpose: string): string =>
  createHmac("sha256", token).update(purpose).digest("hex").slice(0, 48);
