import type { Network, Routing, TrafficOutline } from '@core/api'
import type { Edit, Scenario } from '@core/model/scenario'
import { linkOf, type Topology } from '@core/model/topology'
import type { Weather } from '@core/model/traffic'
import { windowOf } from '@core/replay/scenarios/edits'
import { useQuery, type Query } from '@renderer/composables/query'
import { useTraffic } from '@renderer/stores/traffic'
import { computed, reactive, shallowRef, watch, type ComputedRef } from 'vue'
import { nearestIndex, type TimeSpan } from '../charts/series'

/** A routing on the time slider. */
export interface ShownWeather {
  readonly routing: Routing
  readonly edits: Edit[]
  /** When the edits apply, unless that is always. */
  readonly window: TimeSpan | null
  readonly outline: Query<TrafficOutline>
  readonly now: Query<Weather>
  /** These outlast a change of routing, so that the slider stays where it is. */
  readonly timeline: Pick<TrafficOutline, 'times' | 'period'> | null
  readonly matrix: number
  /** The matrix with the highest peak. */
  readonly worst: number
  seek(time: number): void
}

export function igpRouting({ id }: Network, scenario?: Scenario | null): Routing {
  if (!scenario?.edits.length) return { networkId: id }
  return { networkId: id, scenario: { name: scenario.name, edits: scenario.edits } }
}

const covers = (span: TimeSpan | null, time: number): boolean =>
  !span || (span.from <= time && time < span.until)

function worstMatrix({ times, peaks }: TrafficOutline, within: TimeSpan | null = null): number {
  let worst = -1
  for (let matrix = 0; matrix < times.length; matrix++)
    if (covers(within, times[matrix]) && (worst < 0 || peaks[matrix] > peaks[worst])) worst = matrix
  return Math.max(0, worst)
}

/** Until the slider is moved, it stands on the worst matrix that the edits apply to. */
export function useWeather(routing: () => Routing, edits: () => Edit[] | undefined): ShownWeather {
  const traffic = useTraffic()
  const version = (): string => traffic.revision
  const outline = useQuery('traffic.outline', () => ({ routing: routing() }), { version })
  const timeline = computed((last?: TrafficOutline | null) => outline.data ?? last ?? null)
  const window = computed(() => {
    const span = windowOf(edits() ?? [])
    return timeline.value?.period.timed && [span.from, span.until].some(Number.isFinite)
      ? span
      : null
  })

  const chosen = shallowRef<number>()
  watch(
    () => JSON.stringify(window.value),
    () =>
      chosen.value !== undefined &&
      !covers(window.value, chosen.value) &&
      (chosen.value = undefined)
  )
  const matrix = computed(() => {
    if (!timeline.value) return 0
    return chosen.value === undefined
      ? worstMatrix(timeline.value, window.value)
      : nearestIndex(timeline.value.times, chosen.value)
  })
  const now = useQuery(
    'traffic.weather',
    () => outline.data && { routing: routing(), matrix: matrix.value },
    { steady: ['matrix'], version }
  )

  return reactive({
    ...{ outline, now, timeline, window, matrix },
    routing: computed(routing),
    edits: computed(() => edits() ?? []),
    worst: computed(() => (timeline.value ? worstMatrix(timeline.value) : 0)),
    seek: (time: number) => void (chosen.value = time)
  })
}

/** The peaks without the scenario, while there is one. */
export function useBaseline(
  network: () => Network,
  weather: ShownWeather
): ComputedRef<Float64Array | undefined> {
  const traffic = useTraffic()
  const outline = useQuery(
    'traffic.outline',
    () => (weather.edits.length > 0 ? { routing: igpRouting(network()) } : null),
    { version: () => traffic.revision }
  )
  return computed(() => outline.data?.peaks)
}

/** The arcs, the busiest first and those that are down last. */
export function byLoad(arcs: number[], { utilisation }: Weather): number[] {
  const rank = (arc: number): number => (utilisation[arc] >= 0 ? utilisation[arc] : -1)
  return [...arcs].sort((one, other) => rank(other) - rank(one))
}

export const capacityOf = ({ links }: Topology, arc: number): number =>
  links[linkOf(arc)].capacity ?? NaN
