import { markup } from '../markup'

export const STYLE = markup`
body { max-width: 880px; margin: 32px auto; padding: 0 16px; color: #17211d; background: #fff;
  font: 14px/1.5 'Segoe UI', 'Liberation Sans', Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 24px; line-height: 1.25; }
h2 { margin: 28px 0 8px; font-size: 16px; break-after: avoid; }
h3 { margin: 16px 0 4px; font-size: 14px; break-after: avoid; }
p, ul, dl { margin: 8px 0; }
ul { padding-left: 20px; }
.columns ul { columns: 200px; font-size: 12px; }
.note, dt { color: #55625c; }
.note { font-size: 12px; }
.verdict, .notice { margin: 16px 0; padding: 8px 16px; border-left: 4px solid #0b6e52;
  background: #e1f2eb; break-inside: avoid; }
.verdict h2 { margin: 4px 0; font-size: 18px; line-height: 1.35; }
.verdict.leave { border-color: #55625c; background: #edf1ef; }
.notice, .verdict.undecided { border-color: #825300; background: #fdf3dc; }
table { width: 100%; margin: 8px 0 12px; border-collapse: collapse; font-size: 13px;
  font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; border-bottom: 1px solid #d8dedb; text-align: right; }
thead th { border-color: #8b9791; vertical-align: bottom; }
tbody th { font-weight: normal; overflow-wrap: anywhere; }
th:first-child { padding-left: 0; text-align: left; }
td { white-space: nowrap; }
.prose th, .prose td { text-align: left; vertical-align: top; white-space: normal; }
.checks tbody th { width: 22%; }
.failures tbody th { width: 28%; }
.failures th:last-child, .failures td:last-child { min-width: 70px; text-align: right; }
.steps { break-inside: auto; }
.steps th:first-child { width: 48px; }
.steps :is(th, td):nth-child(2) { text-align: left; white-space: normal; }
.inputs td { white-space: nowrap; }
.passed { color: #0b6e52; }
.failed { color: #b3261e; }
pre { margin: 8px 0; padding: 8px 12px; border: 1px solid #d8dedb; background: #f5f7f6;
  font-size: 12px; line-height: 1.4; white-space: pre-wrap; overflow-wrap: anywhere; }
tr, figure, pre, .figures { break-inside: avoid; }
p:has(+ pre) { break-after: avoid; }
dl { display: grid; grid-template-columns: 140px minmax(0, 1fr); gap: 4px 16px; }
dd { margin: 0; }
code { font-size: 11px; }
figure { margin: 20px 0; }
figure > svg { display: block; width: 100%; height: auto; }
@page { margin: 16mm; }
@media print {
  body { margin: 0; padding: 0; font-size: 11.5px; line-height: 1.4; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  h1 { font-size: 20px; }
  h2 { margin: 14px 0 4px; font-size: 14px; }
  h3 { margin-top: 10px; font-size: 12px; }
  .verdict, .notice { margin: 8px 0; }
  .verdict h2 { font-size: 15px; }
  table, pre { font-size: 10.5px; }
  th, td { padding-block: 2px; }
  dl { row-gap: 2px; }
  .columns ul, .note, code { font-size: 10px; }
  .new-page { break-before: page; }
}
`
