import type { LanesCardId } from "knockon/games";

/**
 * A picture in a square from -24 to 24, facing up. `wing`, `body`, `lines` and `lights` are its
 * right half, which is mirrored. `glyph` is a line drawing that is not.
 */
export interface Shape {
  wing?: string;
  body?: string;
  lines?: string;
  lights?: readonly (readonly [x: number, y: number, radius: number])[];
  glyph?: string;
}

export const SHAPES: Record<LanesCardId, Shape> = {
  gnat: { wing: "M2 -2C10 -13 18 -9 16 -3C13 2 6 2 2 1Z", body: "M0 -10C5 -8 5 4 0 13Z", lights: [[0, -4, 2]] },
  dart: { wing: "M2 -6L17 17L3 11Z", body: "M0 -22L6 8L0 17Z", lights: [[0, 3, 2.4]] },
  firefly: {
    wing: "M2 -8C14 -16 22 -8 19 -1C15 3 7 0 2 -3Z",
    body: "M0 -17C6 -15 6 -2 5 4H0Z",
    lines: "M2 -16L6 -22",
    lights: [[0, 11, 7]],
  },
  hornet: {
    wing: "M3 -7L22 -15L19 -5L4 -1ZM3 0L17 4L12 9L3 4Z",
    body: "M0 -18C7 -16 6 -6 3 -2C9 4 6 12 0 23Z",
    lines: "M0 5H5M0 10H5",
    lights: [[0, -11, 2.4]],
  },
  skimmer: {
    wing: "M0 -12C10 -10 20 0 23 12C15 5 8 4 0 6Z",
    body: "M0 -18C6 -12 6 4 0 12Z",
    lines: "M0 12V22",
    lights: [[0, -6, 2.4]],
  },
  pod: {
    wing: "M8 -14C22 -8 22 10 8 18Z",
    body: "M0 -19C16 -16 16 16 0 20Z",
    lights: [
      [5, 5, 3.2],
      [0, -6, 3.2],
    ],
  },
  scavenger: {
    wing: "M5 -2C19 -2 23 -14 11 -22C14 -14 11 -9 4 -8ZM6 5L19 15L6 12Z",
    body: "M0 -10C11 -9 11 12 0 19Z",
    lines: "M0 6V17",
    lights: [[3, -3, 1.8]],
  },
  sapper: {
    wing: "M6 2L19 12V19L5 14Z",
    body: "M0 -14C16 -14 16 12 0 14Z",
    lines: "M0 -14V-21M8 -11L12 -17",
    lights: [[0, -1, 5]],
  },
  beacon: {
    wing: "M3 4L17 19L3 15Z",
    body: "M0 -6L7 4L4 19H0Z",
    lines: "M8 -15A10 10 0 0 1 8 -1M13 -20A17 17 0 0 1 13 4",
    lights: [[0, -8, 5]],
  },
  lancer: { wing: "M3 2L15 -4L18 18L3 12Z", body: "M0 -24L2.5 -4L7 6L4 19H0Z", lights: [[0, 7, 2.6]] },
  raider: { wing: "M4 0L13 -4L14 -21L21 0L15 16L4 10Z", body: "M0 -13L7 0L5 14L0 18Z", lights: [[0, 0, 2.8]] },
  hive: {
    wing: "M10 -12L17 -16L23 -12V-4L17 0L10 -4ZM10 6L17 2L23 6V14L17 18L10 14Z",
    body: "M0 -19L13 -10V11L0 20Z",
    lights: [
      [0, -7, 3],
      [5.5, 3, 3],
    ],
  },
  queen: {
    wing: "M3 -6C16 -22 27 -14 22 -3C18 2 9 2 3 0ZM3 2C14 2 22 10 17 17C11 19 5 10 3 6Z",
    body: "M0 -23L3 -17L7 -21L6 -10L4 -4C11 4 8 16 0 23Z",
    lines: "M0 7H6M0 13H5",
    lights: [[0, -11, 2.6]],
  },
  sentry: { wing: "M6 -6H16V10H6Z", body: "M0 -15L9 -9V8L0 17Z", lines: "M13 -6V-13", lights: [[0, -2, 3]] },
  echo: {
    wing: "M0 2L17 10V17L0 13Z",
    body: "M0 -6L8 -1V12L0 18Z",
    lines: "M0 -12Q6 -12 10 -8M0 -19Q10 -19 16 -13",
    lights: [[0, 4, 3]],
  },
  thorn: {
    wing: "M4 -10L14 -21L11 -6L23 0L11 6L15 20L3 11Z",
    body: "M0 -19L5 -10L11 0L6 10L0 15Z",
    lights: [[0, 0, 3]],
  },
  dynamo: {
    wing: "M0 -21H4L5 -16L10 -14L14 -17L19 -11L15 -7L17 -3H22V4H17L15 8L18 13L13 18L9 15L5 17L4 21H0Z",
    body: "M0 -12A12 12 0 0 1 0 12Z",
    lights: [[0, 0, 5.5]],
  },
  jammer: {
    wing: "M4 4H20L14 15H4Z",
    body: "M0 -7H8V14L0 19Z",
    lines: "M5 -7L11 -12L8 -15L16 -22M17 4V-6",
    lights: [[0, 3, 3]],
  },
  bulwark: {
    wing: "M0 -19Q14 -19 23 -9L20 -2Q12 -10 0 -10Z",
    body: "M0 -8H11L13 10L7 18H0Z",
    lines: "M0 11H7",
    lights: [[5, 1, 2.4]],
  },
  phantom: { wing: "M0 -18L23 10L16 16L10 9L0 17Z", body: "M0 -18L8 2L0 10Z", lights: [[0, -1, 2.2]] },
  coil: {
    wing: "M0 10H15L11 20H0Z",
    body: "M0 -12H5V14H0Z",
    lines: "M0 -5H10M0 0H12M0 5H14M9 -19L13 -15L16 -19L21 -14",
    lights: [[0, -15, 5]],
  },
  warden: { wing: "M7 -2H14V-17H21V14H14V8H7Z", body: "M0 -11L9 -7V12L0 19Z", lines: "M0 8H5", lights: [[0, -1, 3]] },
  turret: { wing: "M0 -10H10L19 -1V12L10 21H0Z", body: "M0 -5H2.5V-23H7V-3L11 5L7 14H0Z", lights: [[0, 5, 3]] },
  railgun: { wing: "M3 -23H7V3L18 10V20H3Z", body: "M0 0H8L10 16L0 22Z", lines: "M0 -19V-5", lights: [[0, 9, 3.4]] },
  titan: {
    wing: "M8 -8L14 -20H19L23 -4V17L17 22H8Z",
    body: "M0 -23L10 -14L13 10L8 21H0Z",
    lines: "M0 8H8M0 14H7",
    lights: [
      [0, -6, 4],
      [17, 6, 2],
    ],
  },
  limpet: {
    wing: "M0 -6L19 -14L13 0L21 12L0 10Z",
    body: "M0 -13C14 -13 15 6 13 10H0Z",
    lines: "M6 10V17",
    lights: [[0, 0, 4]],
  },
  tripwire: {
    wing: "M0 -21L4 -10L15 -15L10 -4L21 0L10 4L15 15L4 10L0 21Z",
    body: "M0 -10A10 10 0 0 1 0 10Z",
    lights: [[0, 0, 4]],
  },
  cluster: {
    wing: "M0 -6L12 10H0Z",
    body: "M0 -20A9 9 0 0 1 0 -2ZM11 0A9 9 0 0 1 11 18A9 9 0 0 1 11 0Z",
    lights: [
      [0, -11, 3.2],
      [11, 9, 3.2],
    ],
  },
  salvage: { glyph: "M-11 -3A11 11 0 0 1 9 -7M10 -13V-6H3M11 3A11 11 0 0 1 -9 7M-10 13V6H-3" },
  zap: { glyph: "M4 -15L-8 2H0L-4 15L8 -3H0Z" },
  overdrive: { glyph: "M-9 -3L0 -12L9 -3M-9 5L0 -4L9 5M-9 13L0 4L9 13" },
  encore: { glyph: "M10 -5A11 11 0 1 0 10 5M12 -13V-4H3" },
  scramble: { glyph: "M0 -14L5 -4H-5ZM-8 0L-3 10H-13ZM8 0L13 10H3Z" },
  frenzy: { glyph: "M-9 -10Q-4 0 -10 10M0 -14Q6 0 -1 14M9 -10Q14 0 8 10" },
  surge: { glyph: "M-7 -10H7V13H-7ZM-3 -14H3M-3 2H3M0 -1V5" },
  tractor: { glyph: "M-11 -12V1A11 11 0 0 0 11 1V-12H4V1A4 4 0 0 1 -4 1V-12ZM-11 -6H-4M4 -6H11" },
  resupply: { glyph: "M0 -13L12 -7V7L0 13L-12 7V-7ZM-12 -7L0 -1L12 -7M0 -1V13" },
  patch: { glyph: "M-4 -12H4V-4H12V4H4V12H-4V4H-12V-4H-4Z" },
  barrage: { glyph: "M0 -9A9 9 0 0 1 0 9A9 9 0 0 1 0 -9M0 -15V-5M0 5V15M-15 0H-5M5 0H15" },
  torpedo: { glyph: "M0 -15Q6 -9 5 5L9 11H-9L-5 5Q-6 -9 0 -15ZM0 6V15" },
  flak: { glyph: "M0 -14L3 -5L12 -8L7 0L13 7L4 6L0 14L-4 6L-13 7L-7 0L-12 -8L-3 -5Z" },
};

/** The ships, from -64 to 64 across. */
export const SHIPS: Record<"swarm" | "bastion", Shape> = {
  swarm: {
    wing: "M0 -8C20 -4 42 -6 56 -21C66 -4 52 14 30 14L22 21L12 14H0Z",
    body: "M0 -22C10 -18 13 -8 16 -2C26 -2 36 0 42 4C34 10 20 10 12 10L0 21Z",
    lights: [
      [0, -4, 4.5],
      [22, 4, 2],
      [31, 4, 1.6],
    ],
  },
  bastion: {
    wing: "M0 -6H38V-18H46L62 -2V14H44L40 20H0Z",
    body: "M0 -22H8L16 -10H28L33 -2V10L16 14L12 21H0Z",
    lines: "M46 0H56M46 6H56",
    lights: [
      [0, -4, 4.5],
      [22, 1, 2.2],
    ],
  },
};
