import { serveBots } from "knockon/bots/web";
import { shippedBots, shippedGames } from "../shipped.ts";

serveBots({ games: shippedGames, bots: shippedBots });
