import { firstAtLeast } from '@core/replay/costs/grid'
import type { Naming } from '@core/replay/analysis/choice-names'
import { baselineOf } from '@core/model/rivals'
import { learnerOf, planOfVerdict, type Plan } from '@renderer/components/verdict/plans'
import { useQuery } from '@renderer/composables/query'
import { measuresOfResult } from '@renderer/text/measures'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { useProject } from './project'

/** A run opens on its verdict, which names no learner. */
export type RunView = 'verdict' | 'learners'

/** The run on show, and the learner and interval that its map, charts and lists share. */
export const useRun = defineStore('run', () => {
  const project = useProject()
  const learner = ref(0)
  const trial = ref(0)
  /** The run to compare with. */
  const baselineId = ref<number>()
  const view = ref<RunView>('verdict')
  /** The tab last asked for. A view that lacks it shows its first. */
  const tab = ref('')
  /** What the user asked to see on the map, in place of what the view shows. */
  const preview = shallowRef<Plan | null>(null)

  const record = computed(() => {
    const { view, network } = project
    return network?.runs.find(({ id }) => view.page === 'run' && id === view.id)
  })
  const detail = useQuery('run.get', () => (record.value ? { runId: record.value.id } : null), {
    version: () => [record.value?.action, record.value?.revision]
  })
  /** A run that is catching up with its log keeps its result meanwhile. */
  const result = computed(() =>
    record.value?.action && detail.data?.id === record.value.id ? detail.data.result : null
  )
  /** Of the result on show. Whatever is fetched about the run is fetched again when this changes. */
  const revision = computed(() => detail.data?.revision)
  const version = (): unknown => revision.value
  const measures = computed(() => (result.value ? measuresOfResult(result.value) : []))
  const naming = computed((): Naming | null => {
    if (!result.value || !detail.data) return null
    const { problem, static: today } = result.value
    return { topology: detail.data.topology, problem, today: today.choice }
  })
  /** What the view puts on the map. Null is the learner's choice in the interval on show. */
  const plan = computed(() =>
    view.value === 'verdict' && result.value && naming.value
      ? planOfVerdict(result.value.verdict, naming.value.topology)
      : null
  )
  const times = computed(() => detail.data?.times ?? new Float64Array())
  const baseline = computed(() =>
    project.network?.runs.find(({ id, action }) => id === baselineId.value && action)
  )
  /** False while one of the two runs has taken in newer readings and the other has yet to. */
  const inStep = computed(
    () =>
      baseline.value?.revision === revision.value ||
      !(baseline.value?.behind || record.value?.behind || record.value?.revision !== revision.value)
  )

  /** The baseline's learner that answers to the one on show. */
  const baselineLearner = computed(() => {
    const shown = JSON.stringify(record.value?.request.learners[learner.value])
    const learners = baseline.value?.request.learners ?? []
    return Math.max(
      0,
      learners.findIndex((one) => JSON.stringify(one) === shown)
    )
  })

  /** Parameters for the engine, null until the run is done. */
  const ofRun = computed(() => (result.value && record.value ? { runId: record.value.id } : null))
  const ofLearner = computed(() => ofRun.value && { ...ofRun.value, learner: learner.value })
  const ofTrial = computed(() => ofLearner.value && { ...ofLearner.value, trial: trial.value })

  function seek(to: number): void {
    trial.value = Math.max(0, Math.min(times.value.length - 1, to))
    preview.value = null
  }

  /** Goes to the interval in which `time` falls. */
  function seekTime(time: number): void {
    const next = firstAtLeast(times.value, time)
    seek(times.value[next] === time ? next : next - 1)
  }

  function open(wanted: RunView, at = tab.value): void {
    view.value = wanted
    tab.value = at
    follow(
      wanted === 'verdict' && result.value ? (learnerOf(result.value.verdict) ?? 0) : learner.value
    )
  }

  function follow(index: number): void {
    learner.value = index
    preview.value = null
  }

  // Synchronous, so that no query asks the new run about the old one's learner or interval.
  watch(
    [result, times, () => record.value?.id],
    ([shown, , id], [earlier, earlierTimes, earlierId]) => {
      if (!shown || !record.value) return
      const { scenario } = record.value
      const subject = learnerOf(shown.verdict) ?? 0
      if (earlier && id === earlierId) {
        // The run has caught up. Whoever was at its end stays at the end, and others where they were.
        seekTime(earlierTimes[trial.value + 1] === undefined ? Infinity : earlierTimes[trial.value])
        if (view.value === 'verdict' || learner.value === learnerOf(earlier.verdict))
          learner.value = subject
        return
      }
      learner.value = subject
      baselineId.value = baselineOf(project.network?.runs ?? [], record.value)?.id
      seek(firstAtLeast(times.value, scenario?.edits[0]?.from ?? Infinity))
      // What a scenario does is told learner by learner, against its baseline.
      view.value = scenario ? 'learners' : 'verdict'
      tab.value = baselineId.value ? 'comparison' : ''
    },
    { flush: 'sync' }
  )

  const moment = useQuery('run.trial', () => ofTrial.value, {
    steady: ['trial', 'learner'],
    version
  })
  const changes = useQuery('run.changes', () => ofLearner.value, { version })
  /** The last comparison stays until both runs have caught up. */
  const compared = computed((last: string = '') =>
    inStep.value ? `${revision.value} ${baseline.value?.revision}` : last
  )
  const comparison = useQuery(
    'run.compare',
    () =>
      ofRun.value && baseline.value
        ? { baseline: baseline.value.id, other: ofRun.value.runId }
        : null,
    { version: () => compared.value }
  )
  /** The baseline's learner, while both runs are known to have the same intervals. */
  const beside = computed(() =>
    baseline.value && comparison.data && inStep.value
      ? { runId: baseline.value.id, learner: baselineLearner.value }
      : undefined
  )

  return {
    record,
    detail: computed(() => detail),
    moment: computed(() => moment),
    comparison: computed(() => comparison),
    changes: computed(() => changes.data ?? new Int32Array()),
    result,
    revision,
    measures,
    naming,
    times,
    learner,
    trial,
    baselineId,
    baseline,
    inStep,
    beside,
    view,
    tab,
    plan,
    preview,
    ofRun,
    ofLearner,
    ofTrial,
    seek,
    seekTime,
    open,
    follow
  }
})
