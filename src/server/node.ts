// Builds the parts of one node, gives each the others that it uses, and starts and stops them in order.

import { availableParallelism } from "node:os";
import type { FastifyBaseLogger } from "fastify";
import { quote } from "../core/internal.ts";
import { createProcessPool } from "../workers/node-pool.ts";
import { authorsAccess } from "./authors-access.ts";
import { warmWorker } from "./bots/warm-worker.ts";
import { Cluster } from "./cluster/cluster.ts";
import { PresenceTracker } from "./cluster/presence.ts";
import { badSetting, logFailure } from "./errors.ts";
import { CrashWatch } from "./guard/crash-watch.ts";
import { RuleGuard } from "./guard/rule-guard.ts";
import { openStoppers, vmStoppers } from "./guard/stopper.ts";
import type { ApiDeps } from "./http/api.ts";
import { EndReporter } from "./jobs/endings.ts";
import { Schedule } from "./jobs/schedule.ts";
import { warnOfStranded } from "./jobs/stranded.ts";
import { Upkeep } from "./jobs/upkeep.ts";
import { fillLimits } from "./limits.ts";
import { Sockets } from "./live/sockets.ts";
import { Quota } from "./lobby/quota.ts";
import { isBusy, watchLoop } from "./loop.ts";
import { Listings } from "./match/listings.ts";
import { Past } from "./match/past.ts";
import { recordSoFar } from "./match/record.ts";
import { reloadGame } from "./match/reload.ts";
import { needMatch, Rooms } from "./match/rooms.ts";
import { Metrics } from "./metrics.ts";
import type { PluginOptions, ServerControls } from "./options.ts";
import { loadRoster, onlyRandomBot } from "./roster.ts";
import { Commits } from "./store/commits.ts";
import { openDatabase } from "./store/database.ts";
import { makeId } from "./tokens.ts";

/** While the database is down every query fails, so only one failure in this time is logged. */
const QUIET_MS = 1000;

interface ServerNode extends Record<"start" | "drain" | "close", () => Promise<void>> {
  readonly api: ApiDeps;
  readonly controls: ServerControls;
}

/** Checks the settings first, so that a bad one leaves no database file behind. */
export async function openNode(options: PluginOptions, log: FastifyBaseLogger): Promise<ServerNode> {
  const spareCores = Math.max(1, availableParallelism() - 1);
  const { db: dbName = "knockon.db", keepDays, signIn, onRuleError, workers = Math.max(2, spareCores) } = options;
  if (keepDays !== undefined && !(keepDays > 0 && keepDays <= 36_500)) {
    badSetting(`keepDays must be above 0 and at most 36500, not ${quote(keepDays)}.`);
  }
  const limits = fillLimits(options.limits);
  const roster = await loadRoster(options);
  for (const { game, source } of roster.all) {
    if (source !== null) continue;
    // Fastify logs nothing unless it is asked to, and this must not go unseen.
    if (log.level) log.warn({ game: game.id }, onlyRandomBot(game));
    else process.emitWarning(onlyRandomBot(game), { code: "KNOCKON_GAME_OBJECT" });
  }
  // This thread sleeps at every disk sync. With a bot on each core, it would wake only when that bot's time slice
  // ends, however low the bot's priority.
  const preferredSize = (): number => (options.workers === undefined && isBusy() ? spareCores : workers);
  const botPool = createProcessPool({ workers, lowPriority: true, preferredSize });
  const metrics = new Metrics();
  let quietUntil = 0;
  const db = await openDatabase(dbName, (reason) => {
    metrics.databaseErrors.inc();
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    log.error({ reason }, "the database failed");
  });

  const nodeId = makeId();
  const shutdown = new AbortController();
  const closing = shutdown.signal;
  const crashWatch = new CrashWatch();
  const setAside = (id: string): void => void rooms.setAside(id).catch((error) => logFailure(log, error));
  const stoppers = limits.maxRuleMs === 0 ? vmStoppers : await openStoppers();
  const rules = new RuleGuard({ log, metrics, limits, crashWatch, stoppers, setAside, onRuleError });
  const rooms: Rooms = new Rooms({ nodeId, db, log, limits, closing, roster, rules });
  const endings = new EndReporter({ db, log, onMatchEnd: options.onMatchEnd });
  const reader = {
    db,
    log,
    limits,
    rules,
    listings: new Listings({ limits, rules }),
    past: new Past({ db, log, limits, rules }),
  };
  const writer = { nodeId, db, metrics, limits, rules, rooms, endings, commits: new Commits(db) };
  const hasPeers = (): boolean => (cluster?.others.length ?? 0) > 0;
  const schedule = new Schedule({ ...writer, hasPeers, log, closing, roster, botPool });
  const cluster = await Cluster.join({ nodeId, db, log, closing, rooms, roster });
  const presence = new PresenceTracker({ nodeId, db, log, closing, cluster });
  const upkeep = new Upkeep({ ...writer, log, closing, roster, schedule, cluster, keepDays });
  const sockets = new Sockets(limits);
  const quota = new Quota({ db, limits });

  rooms.on("changed", (room) => schedule.sync(room));
  rooms.on("discarded", (room) => schedule.cancel(room));
  rooms.on("committed", (room) => cluster?.hint("match", room.id));
  cluster?.on("presence", (room) => presence.changedElsewhere(room));
  metrics.gauge("sockets", "Open sockets", () => sockets.size);
  metrics.gauge("matches_in_memory", "Matches in this node's memory", () => rooms.all.size);
  metrics.gauge("bots_queued", "Bots waiting for a worker", botPool.queued);

  const controls: ServerControls = {
    metrics: () => metrics.registry.metrics(),
    reloadGame: (game) => reloadGame({ nodeId, db, limits, rules, rooms, endings, roster }, game),
  };
  authorsAccess.set(controls, {
    record: async (id) => recordSoFar({ db }, await needMatch({ db }, id)),
    replacedRules: (id) => roster.replacedRules.get(id)?.game,
    onBotError: (listener) => void rooms.on("botFailed", listener),
  });

  return {
    api: { ...reader, ...writer, crashWatch, closing, roster, quota, presence, sockets, signIn },
    controls,
    async start() {
      await crashWatch.start({ log, limits, db }, dbName);
      // The other nodes must know that this one is alive before a match names it as the one to run its bots.
      await cluster?.heartbeat();
      await warnOfStranded({ db, log, roster });
      watchLoop(closing);
      upkeep.start();
      warmWorker({ roster, botPool, closing });
    },
    // Refuses new changes, finishes those that are under way, and tells the sockets to reconnect elsewhere.
    async drain() {
      shutdown.abort();
      schedule.close();
      await Promise.all([...rooms.all.values()].map((room) => room.drained()));
      await sockets.close();
    },
    async close() {
      shutdown.abort();
      await Promise.all([upkeep.stop(), botPool.close(), endings.drained()]);
      await Promise.all([cluster?.close(), crashWatch.close()]);
      await db.close();
    },
  };
}
