import type { Period } from '../../../model/figures'
import { labelledEdits } from '../../../model/link-labels'
import type { Scenario } from '../../../model/scenario'
import type { Topology } from '../../../model/topology'
import { describeEdit } from '../../../model/wording'
import { markup, type Content, type Markup } from '../markup'
import { bullets, note } from './blocks'
import { STYLE } from './style'

export const scenarioNotice = (scenario: Scenario, topology: Topology, period: Period): Markup =>
  markup`<div class="notice"><p>These figures are for the scenario <b>${scenario.name}</b>, not for the network as it was.</p>
${bullets(labelledEdits(topology, scenario.edits).map((edit) => describeEdit(edit, period)))}</div>`

/** The frame of every report. It lets the page fetch nothing and run no script. */
export function page(
  { name, version }: { name: string; version: string },
  subtitle: (string | false | undefined)[],
  body: Content
): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name} · Hedgerow report</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${note(`Hedgerow ${version} report`)}
<h1>${name}</h1>
<p>${subtitle.filter(Boolean).join(' · ')}</p>
${body}
</main>
</body>
</html>
`.text
}
