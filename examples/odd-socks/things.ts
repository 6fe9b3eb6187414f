// What people lose, and the clues that bots give and understand. Many clues fit more than one thing.

const TABLE = {
  umbrella: ["rain", "folding", "handle"],
  wallet: ["leather", "money", "folding"],
  trumpet: ["brass", "loud", "music"],
  teddy: ["soft", "bedtime", "child"],
  spectacles: ["glass", "reading", "folding"],
  kettle: ["tea", "handle", "loud"],
  scarf: ["soft", "winter", "long"],
  ladder: ["long", "climbing", "wooden"],
  violin: ["wooden", "music", "strings"],
  kite: ["wind", "strings", "child"],
  diary: ["secrets", "reading", "leather"],
  compass: ["north", "brass", "glass"],
  skates: ["winter", "sharp", "pair"],
  scissors: ["sharp", "pair", "paper"],
  lantern: ["light", "glass", "handle"],
  passport: ["travel", "paper", "photo"],
  camera: ["photo", "travel", "light"],
  pillow: ["bedtime", "soft", "feathers"],
  parrot: ["feathers", "loud", "pirate"],
  wellies: ["rain", "pair", "mud"],
};

export type Thing = keyof typeof TABLE;

export const CLUES: Readonly<Record<Thing, readonly string[]>> = TABLE;

export const THINGS = Object.keys(TABLE) as Thing[];
