import { printable } from "../../text/printable.ts";
import { histogram, strips } from "./plots.ts";
import { type Report, showCell, type Table } from "./report.ts";
import { STYLE } from "./style.ts";

const LEGEND =
  "A point is an estimate, and its band the interval. The upright line marks even. Blue lies clearly above it, and orange below.";

const text = (value: string): string => printable(value).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

const small = (value: string | undefined): string => (value ? `<small>${text(value)}</small>` : "");

/** A report as one page that needs no other file, no script and no network. */
export function formatHtml({ title, subtitle, headlines, warnings, tables }: Report): string {
  const shown = tables.filter(({ rows }) => rows.length > 0);
  const marked = shown.some(({ columns }) => columns.some(({ plot, mark }) => plot && mark !== undefined));
  const links = shown.map((table, place) => `<a href="#table-${place}">${text(table.title)}</a>`);
  const cards = headlines.map(
    ({ title, value, note }) => `<div><dt>${text(title)}</dt><dd>${text(value)}${small(note)}</dd></div>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<header><h1>${text(title)}</h1><p>${text(subtitle)}</p></header>
${cards.length > 0 ? `<dl class="headlines">${cards.join("").replace(/10\^([\d.]+)/g, "10<sup>$1</sup>")}</dl>` : ""}
${warnings.map((warning) => `<p class="warning">${text(warning)}</p>`).join("\n")}
${marked ? `<p class="note legend">${LEGEND}</p>` : ""}
${shown.length > 5 ? `<nav aria-label="Tables">${links.join("")}</nav>` : ""}
${shown.map(section).join("\n")}
</main>
</body>
</html>
`;
}

function section({ title, note, columns, rows, histograms = [] }: Table, number: number): string {
  const plots = columns.map((column, place) =>
    column.plot
      ? strips(
          rows.map((row) => row[place]),
          column,
        )
      : null,
  );
  const align = (place: number): string => (columns[place].format ? ' class="figure"' : "");
  const beside = (html: string | undefined): string => (html ? `<td class="plot" aria-hidden="true">${html}</td>` : "");
  const head = columns.map(
    (column, place) => `<th scope="col"${align(place)}>${text(column.title)}</th>${beside(plots[place]?.scale)}`,
  );
  const body = rows.map((row, line) => {
    const cells = columns.map((column, place) => {
      const [value, interval] = showCell(row[place], column);
      if (place === 0) return `<th scope="row">${text(value)}</th>${beside(plots[0]?.rows[line])}`;
      return `<td${align(place)}>${text(value)}${small(interval)}</td>${beside(plots[place]?.rows[line])}`;
    });
    return `<tr>${cells.join("")}</tr>`;
  });
  const figures = histograms.map(
    ({ title, counts }) => `<figure><figcaption>${text(title)}</figcaption>${histogram(counts)}</figure>`,
  );
  return `<section id="table-${number}">
<h2>${text(title)}</h2>${note ? `<p class="note">${text(note)}</p>` : ""}
${figures.length > 0 ? `<div class="figures">${figures.join("")}</div>` : ""}
<div class="rows" tabindex="0" role="group" aria-label="${text(title)}"><table>
<thead><tr>${head.join("")}</tr></thead>
<tbody>
${body.join("\n")}
</tbody>
</table></div>
</section>`;
}
