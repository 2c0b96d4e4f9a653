import type { Network } from '@core/api'
import type { RunMeasure } from '@core/model/figures'
import type { MeasureLimits } from '@core/model/question'
import type { Edit } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { formatTime } from '@core/model/wording'
import { applyEdits } from '@core/replay/scenarios/edits'
import { faultOfEdits } from '@core/update/scenarios'
import { useProject } from '@renderer/stores/project'
import { useScenarios } from '@renderer/stores/scenarios'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { computed, shallowRef, watch, type ComputedRef, type Ref } from 'vue'
import type { MapTarget } from '../map/types'

/** The network under the scenario in view, if there is one, for a map that shows no run. */
export function useScenarioMap(network: () => Network): {
  topology: ComputedRef<Topology>
  edits: ComputedRef<Edit[] | undefined>
  selected: Ref<MapTarget | null>
} {
  const scenarios = useScenarios()
  // A question may hold a scenario that an update has spoilt. The engine says so when it is asked.
  const edits = computed(() => {
    const stated = scenarios.inView?.edits
    return stated && !faultOfEdits(network().topology, stated) ? stated : undefined
  })
  const topology = computed((last?: Topology) => {
    const base = network().topology
    const edited = edits.value ? applyEdits(base, edits.value).topology : base
    // A new object would make the map lay the topology out again.
    return last && JSON.stringify(last) === JSON.stringify(edited) ? last : edited
  })
  const selected = shallowRef<MapTarget | null>(null)
  // A new link may have gone.
  watch(topology, () => (selected.value = null))
  return { topology, edits, selected }
}

/** The log's newest readings, for a map that shows no run. */
export function useLatestReadings(limits: () => MeasureLimits | undefined): ComputedRef<{
  measures: (RunMeasure & { readings: Float64Array })[]
  readings?: Float64Array
  readAt?: string
}> {
  const project = useProject()
  const shown = useShownMeasure()
  return computed(() => ({
    measures: project.measures.map((one) => ({ ...one, limit: limits()?.[one.measure] ?? null })),
    // A link that is down at the log's end is marked only where the legend names that time.
    readings: shown.among(project.measures)?.readings,
    readAt: project.latest ? formatTime(project.latest.time, project.calendar) : undefined
  }))
}
