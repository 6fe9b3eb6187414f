import { arena } from "knockon/lab";

// Plays as many quick games as its argument says, and prints the process's peak memory in megabytes.
await arena({ game: "connect-four", bots: ["random", "random"], iterations: 1, games: +process.argv[2], workers: 1 });
console.log(process.resourceUsage().maxRSS / 1024);
