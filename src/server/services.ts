import { availableParallelism } from "node:os";
import type { FastifyBaseLogger } from "fastify";
import { KnockonError } from "knockon";
import { quote } from "../core/internal.ts";
import { Thinkers } from "./bots/thinkers.ts";
import { Cluster } from "./cluster/cluster.ts";
import { Presences } from "./cluster/presence.ts";
import { failureOf } from "./errors.ts";
import { Endings } from "./jobs/endings.ts";
import { Schedule } from "./jobs/schedule.ts";
import { Upkeep } from "./jobs/upkeep.ts";
import { fillLimits, type Limits } from "./limits.ts";
import { Sockets } from "./live/sockets.ts";
import { Quota } from "./lobby/matches.ts";
import { Listings } from "./match/listings.ts";
import { Rooms } from "./match/rooms.ts";
import { Metrics } from "./metrics.ts";
import type { PluginOptions } from "./options.ts";
import { loadRoster, type Roster } from "./roster.ts";
import { Commits } from "./store/commits.ts";
import { type Database, openDatabase } from "./store/database.ts";
import { makeId } from "./tokens.ts";

/** While the database is down, every query fails. One line in this time says as much. */
const QUIET_MS = 1000;

/** The parts of one node. */
export class Services {
  readonly nodeId: string = makeId();
  readonly options: PluginOptions;
  readonly limits: Limits;
  readonly log: FastifyBaseLogger;
  readonly roster: Roster;
  readonly thinkers: Thinkers;
  readonly db: Database;
  readonly commits: Commits;
  readonly metrics: Metrics = new Metrics(this);
  readonly rooms: Rooms = new Rooms(this);
  readonly sockets: Sockets = new Sockets(this);
  readonly listings: Listings = new Listings(this);
  readonly quota: Quota = new Quota(this);
  readonly schedule: Schedule = new Schedule(this);
  readonly presence: Presences = new Presences(this);
  readonly endings: Endings = new Endings(this);
  /** Null on SQLite, which has one node. */
  cluster: Cluster | null = null;
  closing = false;
  private readonly upkeep: Upkeep = new Upkeep(this);
  private quietUntil = 0;

  private constructor(parts: Pick<Services, "options" | "limits" | "log" | "roster" | "thinkers" | "db">) {
    this.options = parts.options;
    this.limits = parts.limits;
    this.log = parts.log;
    this.roster = parts.roster;
    this.thinkers = parts.thinkers;
    this.db = parts.db;
    this.commits = new Commits(parts.db);
  }

  /** Checks the settings first, so that a bad one leaves no database file behind. */
  static async open(options: PluginOptions, log: FastifyBaseLogger): Promise<Services> {
    const { keepDays, workers = Math.max(2, availableParallelism() - 1), db: name = "knockon.db" } = options;
    if (keepDays !== undefined && !(keepDays > 0 && keepDays <= 36_500)) {
      throw new KnockonError("bad-setting", `keepDays must be above 0 and at most 36500, not ${quote(keepDays)}.`);
    }
    const parts = {
      options,
      log,
      limits: fillLimits(options.limits),
      roster: await loadRoster(options),
      thinkers: new Thinkers(workers),
    };
    const db = await openDatabase(name, (reason) => services.databaseFailed(reason));
    const services: Services = new Services({ ...parts, db });
    const { url } = db;
    if (url) {
      const { Hints } = await import("./store/postgres.ts");
      services.cluster = new Cluster(services, (hear) => new Hints(url, hear));
    }
    return services;
  }

  async start(): Promise<void> {
    // The others must know of this node before it owes any match a bot's action.
    await this.cluster?.beat();
    this.upkeep.start();
  }

  /** For the failures of work that no client is waiting for. A refusal's cause has been logged already. */
  readonly report = (error: unknown): void => void failureOf(error, this.log);

  /** Takes no more changes, answers those that are under way, and sends the sockets elsewhere. */
  async drain(): Promise<void> {
    this.closing = true;
    this.schedule.close();
    await Promise.all([...this.rooms.all.values()].map((room) => room.drained()));
    await this.sockets.close();
  }

  async close(): Promise<void> {
    this.closing = true;
    await Promise.all([this.upkeep.stop(), this.thinkers.close(), this.endings.drained()]);
    await this.cluster?.close();
    await this.db.close();
  }

  private databaseFailed(reason: string): void {
    this.metrics.databaseErrors.inc();
    if (performance.now() < this.quietUntil) return;
    this.quietUntil = performance.now() + QUIET_MS;
    this.log.error({ reason }, "the database failed");
  }
}
