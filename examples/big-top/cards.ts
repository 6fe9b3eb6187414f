// What is printed on the cards. acts.ts has what the acts do.

export interface Face {
  readonly cost: number;
  readonly text: string;
  /** What it pays from the hand, when its seat goes to the market. */
  readonly coins?: number;
  /** What it scores at the end. */
  readonly fame?: number;
}

const ACTS = {
  "Quick Change": { cost: 2, text: "+1 act. Discard any number of cards, then draw as many." },
  Strongman: { cost: 3, text: "Draw 2. When a rival attacks, you may show this from your hand to be spared." },
  Ringmaster: { cost: 3, text: "+2 acts. Draw 1." },
  "Fortune Teller": { cost: 3, text: "+1 act. Look at your top 2 cards, and put them back in any order. Draw 1." },
  Encore: { cost: 4, text: "You may play an act from your hand twice." },
  "Talent Scout": { cost: 4, text: "Trash a card from your hand. Gain one that costs up to 3 more." },
  Pickpocket: { cost: 5, text: "+2 coins. Attack: each rival discards down to 3 cards." },
  Heckler: { cost: 5, text: "+1 coin. Attack: each rival gains a Rumour." },
  Audition: {
    cost: 6,
    text: "Draw until you hold 7 cards. You may turn each away as you see it, and discard those last.",
  },
} satisfies Record<string, Face>;

export type Act = keyof typeof ACTS;
export type Card = Act | "Ticket" | "Matinee" | "Gala" | "Poster" | "Parade" | "Big Top" | "Rumour";

export const CARDS: Readonly<Record<Card, Face>> = {
  Ticket: { cost: 1, coins: 1, text: "1 coin." },
  Matinee: { cost: 4, coins: 2, text: "2 coins." },
  Gala: { cost: 7, coins: 4, text: "4 coins." },
  Poster: { cost: 3, fame: 1, text: "1 fame." },
  Parade: { cost: 6, fame: 4, text: "4 fame." },
  "Big Top": { cost: 9, fame: 8, text: "8 fame. The season ends when the last is gained." },
  Rumour: { cost: 0, fame: -1, text: "−1 fame. Not for sale." },
  ...ACTS,
};

export const NAMES = Object.keys(CARDS) as Card[];

export const isAct = (card: Card): card is Act => card in ACTS;

export const total = (cards: readonly Card[], field: "coins" | "fame"): number =>
  cards.reduce((sum, card) => sum + (CARDS[card][field] ?? 0), 0);
