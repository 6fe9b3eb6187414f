// What the English words in a field's or an action's name suggest. Shapes decide first, and these break ties.

/** "drawPile", "draw_pile" and "DRAW-PILE" all give ["draw", "pile"]. */
export const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_.@-]+/)
    .filter(Boolean);

export const singular = (word: string): string => word.replace(/(?<=...)ies$/, "y").replace(/(?<=..[^su])s$/, "");

const VOCABULARY = {
  grid: "board grid cell map square field matrix sea ocean maze",
  hand: "hand rack",
  dice: "dice die roll",
  pile: "deck draw discard trash grave graveyard pile stock bag taken won owned captured library talon used removed",
  /** Lists that belong to nobody, even if there happen to be as many entries as seats. */
  shared: "market row column display dice heap pile pit deck trick word order winner community center centre factory",
  own: "my me mine you your own self hand rack",
  seat: "seat player leader dealer owner winner loser judge current active side who opponent victim attacker defender bidder declarer holder starter spy teller storyteller guesser captain president author voter",
  /** Inputs that may be a seat, besides those above. */
  towards: "to from target with by vote accuse suspect partner accept steal rob attack give ask challenge nominate",
  amount: "amount count number bid bet raise wager price quantity qty many size value rank face guess step point coin",
  position: "index idx slot card position pos pit pile heap die dice tile item",
  cell: "cell square at from to pos position spot place mark move",
  column: "column col x file drop",
  row: "row y",
  /** Actions that take from the middle of the table rather than from the hand. */
  acquire: "buy gain take draft recruit purchase claim acquire hire reserve draw grab collect want get",
  text: "clue word say name text hint write describe caption answer",
};

const SETS = new Map(Object.entries(VOCABULARY).map(([topic, words]) => [topic, new Set(words.split(" "))]));

export const suggests = (name: string, topic: keyof typeof VOCABULARY): boolean =>
  wordsIn(name).some((word) => SETS.get(topic)?.has(singular(word)));

/** As `suggests`, by the last word alone: "currentPlayer" is a seat, and "playerCount" is not. */
export const endsAs = (name: string, topic: keyof typeof VOCABULARY): boolean =>
  SETS.get(topic)?.has(wordsIn(name).at(-1) ?? "") ?? false;

export function shareWord(a: string, b: string): boolean {
  const words = wordsIn(b).map(singular);
  return wordsIn(a).some((word) => words.includes(singular(word)));
}

/** "cardsDrawn" becomes "Cards drawn". Text with spaces only gains a capital, and short codes stay as they are. */
export function titleOf(name: string): string {
  const isCode = name.length <= 2 && !/^(no|up|go|in|on|to|me)$/.test(name);
  if (isCode || !/^[@\p{L}]/u.test(name)) return name;
  const words = /\s/.test(name) ? name : wordsIn(name).join(" ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
