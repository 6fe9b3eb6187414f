import { plural } from "../../text/plural.ts";
import type { CheckResult } from "../check/check.ts";
import type { Report } from "./report.ts";

export function checkReport({ game, matches, actions, findings }: CheckResult): Report {
  return {
    title: `Check: ${game}`,
    subtitle: `${plural(matches, "match", "matches")}, ${plural(actions, "action")}.`,
    headlines: [{ title: "Findings", value: findings.length === 0 ? "none" : String(findings.length) }],
    warnings: [],
    tables: [
      {
        title: "Findings",
        columns: [{ title: "Finding" }, { title: "Message" }, { title: "Record" }],
        rows: findings.map(({ kind, subject, message, record }) => [
          `${kind}:${subject}`,
          message,
          JSON.stringify(record),
        ]),
      },
    ],
  };
}
