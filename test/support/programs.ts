import { findChromium, findFirefox, findPostgres } from "../../scripts/programs.js";

// `npm test` installs these where it may, and names what it skips. In CI a missing one fails the tests.
export const chromiumPath = findChromium();
export const firefoxPath = findFirefox();
export const postgresBin = findPostgres();
export const skipBrowser = !chromiumPath && !process.env.CI;
export const skipFirefox = !firefoxPath && !process.env.CI;
export const skipPostgres = !postgresBin && !process.env.CI;
