import type { RunRequest } from '@core/model/question'
import type { Edit, Target } from '@core/model/scenario'
import {
  arcsOfLink,
  linkOf,
  metricOf,
  withoutSegmentExits,
  type Topology
} from '@core/model/topology'
import { namesFor, withAvoided, withoutNames } from '@renderer/stores/avoided'
import { useProject } from '@renderer/stores/project'
import { useQuestion, type NodeField } from '@renderer/stores/question'
import { useRoutes } from '@renderer/stores/routes'
import { useRun } from '@renderer/stores/run'
import { useScenarios } from '@renderer/stores/scenarios'
import { useTraffic } from '@renderer/stores/traffic'
import { cableOf } from '@renderer/text/names'
import type { Action } from '../controls/ActionMenu.vue'
import type { MapTarget } from '../map/types'

const editAction = (label: string, edit: Edit): Action => ({
  label,
  run: () => useScenarios().begin(edit)
})

/** The question goes on from what this map shows. */
function requestInView(): RunRequest {
  const { form } = useQuestion()
  return useProject().view.page === 'question' ? form : (useRun().record?.request ?? form)
}

function questionAction(label: string, change: () => void): Action {
  return {
    label,
    run(): void {
      if (useProject().view.page !== 'question')
        useQuestion().revise(requestInView(), useScenarios().inView)
      change()
    }
  }
}

const askAction = (label: string, field: NodeField, id: string): Action =>
  questionAction(label, () => useQuestion().setNode(field, id))

function routesAction(end: 'from' | 'to', id: string): Action {
  return {
    label: `Show the routes ${end} here`,
    run(): void {
      const routes = useRoutes()
      routes.ends[end] = id
      const other = end === 'from' ? 'to' : 'from'
      if (routes.ends[other] === id) routes.ends[other] = undefined
      routes.showUnder(useScenarios().inView?.id)
    }
  }
}

/** Avoids the targets, or undoes that. */
function avoidAction(topology: Topology, label: string, targets: Target[]): Action {
  const { avoid } = requestInView().question
  const standing = namesFor(topology, avoid, targets)
  const undoes = standing.length > 0
  const next = undoes ? withoutNames(avoid, standing) : withAvoided(topology, avoid, targets)
  return questionAction(`${undoes ? 'Stop avoiding' : 'Avoid'} ${label}`, () => {
    useQuestion().form.question.avoid = next
  })
}

/** A line on the map is a cable, also where the topology lists each direction as a link. */
function avoidCable(topology: Topology, link: number): Action {
  const arcs = cableOf(topology, link)
  const ids = [...new Set(arcs.map((arc) => topology.links[linkOf(arc)].id))]
  const targets = ids.map((id): Target => ({ kind: 'link', id }))
  return avoidAction(topology, ids.join(' and '), targets)
}

/** What can be asked about a node or link. Questions and costs need a log, and load needs demands. */
export function actionsFor(topology: Topology, { kind, id, index }: MapTarget): Action[] {
  const { clock, demands } = useProject().network ?? {}
  const withLog = (actions: Action[]): Action[] => (clock ? actions : [])
  const withDemands = (actions: Action[]): Action[] => (demands ? actions : [])
  const target: Target = { kind, id }
  const outages = [
    editAction(`Fail ${id}…`, { action: 'fail', target }),
    editAction(`Drain ${id}…`, { action: 'drain', target }),
    ...withDemands([
      {
        label: `Plan a drain of ${id}…`,
        run: () => (useTraffic().asking = { question: 'drain', drain: target })
      }
    ])
  ]
  const costs = withLog([
    editAction('Multiply its cost…', { action: 'scale', target, factor: 2 }),
    editAction('Add to its cost…', { action: 'add', target, amount: 1 })
  ])
  if (kind === 'node') {
    const ofRouter = (actions: Action[]): Action[] =>
      topology.nodes[index].pseudonode ? [] : actions
    const isAboutRoutes = !(clock ?? demands) || useProject().view.page === 'routes'
    return [
      ...ofRouter(isAboutRoutes ? [routesAction('from', id), routesAction('to', id)] : []),
      ...withLog([
        ...ofRouter([
          askAction('Route from here', 'from', id),
          askAction('Route to here', 'to', id),
          askAction('Tree rooted here', 'root', id)
        ]),
        avoidAction(topology, id, [target])
      ]),
      ...outages,
      ...costs,
      ...ofRouter(
        withDemands([
          editAction('Multiply the traffic from here…', {
            action: 'scale-demands',
            source: id,
            factor: 2
          }),
          editAction('Multiply the traffic to here…', {
            action: 'scale-demands',
            target: id,
            factor: 2
          })
        ])
      ),
      editAction('Add a link from here…', { action: 'add-link', source: id, target: '' })
    ]
  }
  const { srlgs = [] } = topology.links[index]
  const metric = metricOf(topology, withoutSegmentExits(topology, arcsOfLink(topology, index))[0])
  return [
    ...withLog([
      avoidCable(topology, index),
      ...srlgs.map((srlg) => avoidAction(topology, `SRLG ${srlg}`, [{ kind: 'srlg', id: srlg }]))
    ]),
    ...outages,
    ...srlgs.map((srlg) =>
      editAction(`Fail SRLG ${srlg}…`, { action: 'fail', target: { kind: 'srlg', id: srlg } })
    ),
    ...costs,
    editAction('Change its metric…', { action: 'metric', target, metric })
  ]
}
