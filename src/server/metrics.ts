import { Counter, Gauge, Histogram, Registry } from "prom-client";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];

/** One node's Prometheus metrics. No label holds anything that a client chose. */
export class Metrics {
  readonly registry = new Registry();
  readonly refusals = this.counter("refusals", "Requests and messages refused", "code");
  readonly fallbacks = this.counter("bot_fallbacks", "Bots' turns that ended in a fallback", "reason");
  readonly ruleErrors = this.counter("rule_errors", "Rules that threw or were stopped");
  readonly databaseErrors = this.counter("database_errors", "Queries and transactions that failed");
  readonly slowReaders = this.counter("slow_readers", "Sockets dropped for not reading");
  private readonly actions = this.counter("actions", "Actions committed", "by");
  private readonly commitSeconds = new Histogram({
    name: "knockon_commit_seconds",
    help: "From the start of an action to its broadcast",
    buckets: SECONDS,
    registers: [this.registry],
  });

  countAction(by: string, ms: number): void {
    this.actions.inc({ by });
    this.commitSeconds.observe(ms / 1000);
  }

  private counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `knockon_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  /** Adds a figure that is read at each scrape. */
  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name: `knockon_${name}`, help, registers: [], collect: () => gauge.set(read()) });
    this.registry.registerMetric(gauge);
  }
}
