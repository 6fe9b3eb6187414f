import type { CheckResult } from "../check/check.ts";
import { plural, type Report } from "./report.ts";

export function checkReport({ game, matches, actions, findings }: CheckResult): Report {
  return {
    title: `Check: ${game}`,
    subtitle: `${matches} ${matches === 1 ? "match" : "matches"}, ${plural(actions, "action")}.`,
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
