import type { Reproduction } from '@core/formats/exports/report/contents'
import { LEARNERS } from '@core/learners/table'
import { costSettingsSchema, type Clock } from '@core/model/log'
import { UNNAMED } from '@core/model/measures'
import type { RunRequest } from '@core/model/question'
import type { RunResult } from '@core/model/results'
import { isTargeted, type Scenario } from '@core/model/scenario'
import { stringify } from 'yaml'
import type { StoredRun } from '../store/runs'
import { flagLines, requestLines, settingLines } from './flag-lines'
import { givesMatches, originOf, type ReadNetwork } from './origin'

export const SCENARIO_FILE = 'scenario.yaml'

export const TAKES_NEWER_TOPOLOGY =
  "The command takes the project's topology as it is now, so the result may differ."

export function scenarioText({ name, edits }: Scenario, clock: Clock): string {
  const typed = (time?: number): string | number | undefined =>
    time === undefined || clock === 'step' ? time : new Date(time).toISOString()
  const entries = edits.map((edit) => ({
    ...edit,
    ...(isTargeted(edit) && { target: undefined, [edit.target.kind]: edit.target.id }),
    from: typed(edit.from),
    until: typed(edit.until)
  }))
  return stringify({ name, edits: entries }, { lineWidth: 0 })
}

/** A flag gives its setting to every learner that has one of that name. */
const hasOwnSettings = ({ learners }: RunRequest): boolean =>
  learners.some((one) =>
    LEARNERS[one.name].settings.some((key) =>
      learners.some((other) => other[key] !== undefined && other[key] !== one[key])
    )
  )

/** A sample's own question fills in what the flags leave out. */
function lacksSuggested({ suggested }: ReadNetwork, request: RunRequest): boolean {
  if (suggested?.question.problem !== request.question.problem) return false
  return (['sla', 'limits'] as const).some((key) => suggested[key] && request[key] === undefined)
}

interface Subject {
  network: ReadNetwork
  run: StoredRun
  result: RunResult
  /** The name of the project's file. */
  project: string
  /** The network has readings that the run has not taken in. */
  behind: boolean
  demandsChanged: boolean
  olderTopology?: true
}

/** The command that gives a run's result again, and what a reader must know where it falls short. */
export function reproductionOf(subject: Subject): Reproduction {
  const { network, run, result, project, behind, demandsChanged, olderTopology } = subject
  const { request, scenario, basis } = run
  const { clock } = result.period
  const found = originOf(network, run)
  const inProject = typeof found === 'string'
  const usual = inProject ? network.settings : costSettingsSchema.parse({})
  const { settings } = basis
  const named = settings.measure === UNNAMED ? undefined : settings.measure
  const keepsSettings = (['unit', 'fraction'] as const).every(
    (key) => settings[key] !== undefined || usual[key] === undefined
  )
  // A run that has continued keeps its first scale, which a fresh one would raise.
  const scale = request.scale ?? (result.clippedTrials ? result.scale : undefined)
  const notes = [
    inProject &&
      `The command needs the project file rather than the original files, because ${found}. It adds a run to the project.`,
    inProject && olderTopology && TAKES_NEWER_TOPOLOGY,
    inProject && behind && 'The project has newer readings, which the command also uses.',
    inProject && demandsChanged && "The command takes the project's demands as they are now.",
    inProject &&
      !(keepsSettings && givesMatches(network, run, network.mapping)) &&
      "The network's stored matches or units are not those of this run, so the result may differ.",
    hasOwnSettings(request) &&
      'The learners have different values of one setting, which a command cannot give them. The appendix lists them.',
    lacksSuggested(network, request) &&
      "The command adds the sample's own SLA or limits, which this run did not have.",
    scenario && `Save the scenario below as ${SCENARIO_FILE} first.`
  ]
  return {
    lines: [
      scenario ? `hedgerow what-if --scenario ${SCENARIO_FILE}` : 'hedgerow run',
      ...(inProject ? flagLines({ project, network: network.id }) : found),
      ...flagLines({ measure: request.measure ?? named }),
      ...settingLines(settings, usual, clock),
      ...requestLines({ ...request, scale }, clock)
    ],
    file: scenario && { name: SCENARIO_FILE, text: scenarioText(scenario, clock) },
    notes: notes.flatMap((note) => note || [])
  }
}
