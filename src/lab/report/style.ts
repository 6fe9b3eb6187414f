/** The HTML report's whole style sheet. It follows the reader's choice of light or dark. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f4f5f8; --card: #fff; --ink: #1a1d26; --soft: #596072; --line: #e2e5ec;
  --above: #2f62d9; --below: #c2500f; --level: #747c90; --warn: #fff4dc; --warn-line: #d99a1b;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101218; --card: #1a1d26; --ink: #e9ebf1; --soft: #a0a7b8; --line: #2d3240;
    --above: #7ba3ff; --below: #ff9d5c; --level: #8d95a8; --warn: #322810; --warn-line: #d9a43c;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 40px 20px 64px; }
h1 { margin: 0; font-size: 30px; line-height: 1.2; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 18px; overflow-wrap: anywhere; }
header p, .note { margin: 4px 0 0; color: var(--soft); }
.note { max-width: 90ch; font-size: 14px; }
.legend { max-width: none; margin-top: 16px; }
.headlines { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 12px; margin: 24px 0 0; }
.headlines div, section { background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.headlines div { padding: 14px 16px; }
dt, dd small { color: var(--soft); font-size: 13px; font-weight: 400; }
dd { margin: 0; font-size: 26px; font-weight: 650; overflow-wrap: anywhere; }
dd small { display: block; }
sup { font-size: 0.65em; line-height: 0; }
.warning { margin: 12px 0 0; padding: 10px 16px; background: var(--warn); border-left: 4px solid var(--warn-line);
  border-radius: 6px; overflow-wrap: anywhere; }
nav { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 20px 0 0; font-size: 14px; }
a { color: var(--above); }
section { margin: 16px 0 0; padding: 18px 20px 12px; break-inside: avoid; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)); gap: 16px 28px; margin: 14px 0 0; }
figure { margin: 0; max-width: 460px; }
figcaption { margin: 0 0 4px; color: var(--soft); font-size: 13px; }
svg { display: block; width: 100%; overflow: visible; }
svg text { fill: var(--soft); font-size: 10px; }
svg rect { fill: var(--above); }
svg rect:hover { fill: var(--ink); }
.grid { stroke: var(--line); }
.rows { overflow-x: auto; margin: 8px 0 0; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 10px; text-align: left; }
tr > :first-child { padding-left: 0; }
thead th, thead td { color: var(--soft); font-size: 12.5px; font-weight: 500; vertical-align: bottom; }
tbody th { font-weight: 550; }
tbody tr { border-top: 1px solid var(--line); }
.figure { text-align: right; white-space: nowrap; }
td small { display: block; color: var(--soft); font-size: 11.5px; line-height: 1.2; }
.plot { width: 30%; min-width: 150px; padding-left: 20px; }
.scale { display: flex; justify-content: space-between; }
.strip { position: relative; height: 22px; background: linear-gradient(var(--line), var(--line)) center / 100% 2px no-repeat; }
.strip i { position: absolute; top: 50%; transform: translateY(-50%); background: var(--above); }
.strip .below { background: var(--below); }
.strip .level { background: var(--level); }
.strip .mark { width: 1px; height: 22px; background: var(--soft); }
.strip .bar { height: 12px; border-radius: 2px; }
.strip .range { height: 8px; border-radius: 4px; opacity: 0.4; }
.strip .dot { width: 10px; height: 10px; margin-left: -5px; border-radius: 50%; }
@media print { .strip, .strip i { print-color-adjust: exact; } nav { display: none; } }
`;
