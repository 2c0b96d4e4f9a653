import type { Activity, Params, StudyRecord, Work } from '@core/api'
import type { RunRequest } from '@core/model/question'
import { baselineOf, sameRequest } from '@core/model/rivals'
import type { Study, StudyRow } from '@core/model/study'
import type { Analysis } from '@core/model/traffic'
import type { CallOptions } from '@core/rpc/client'
import { fromFailure } from '@core/rpc/messages'
import { call, engineState, onEngineEvent } from '@renderer/engine/connection'
import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { useJobs } from './jobs'
import { useNotices } from './notices'
import { useProject } from './project'
import { sameEdits, type ScenarioCopy } from './scenario-copy'

const IDLE: Activity = { running: [], failed: [] }

const keyOf = ({ kind, id }: Work): string => `${kind}:${id}`

/** Starts runs, studies and analyses, takes the user to them, and follows what the engine is replaying. */
export const useWork = defineStore('work', () => {
  const project = useProject()
  const jobs = useJobs()
  const { report } = useNotices()
  const activity = shallowRef(IDLE)
  const runs = computed(() => project.network?.runs ?? [])
  /** Why a replay ended early, by the key of its job. */
  const failures = computed(
    () => new Map(activity.value.failed.map((work) => [keyOf(work), fromFailure(work.failure)]))
  )

  const ended = (): string[] => {
    const running = activity.value.running.map(keyOf)
    return [...jobs.replays.keys()].filter((key) => !running.includes(key))
  }

  async function follow(now: Activity): Promise<void> {
    activity.value = now
    for (const { kind, id, ...progress } of now.running) {
      const cancel = (): void => void call('work.stop', { kind, id }).catch(report)
      jobs.replays.set(keyOf({ kind, id }), { ...progress, cancel })
    }
    const over = ended()
    if (over.length === 0) return
    // A job stays until its outcome is loaded, or finished work would for a moment seem stopped.
    await project.refresh().catch(report)
    for (const key of ended()) if (over.includes(key)) jobs.replays.delete(key)
  }

  onEngineEvent((event) => event.event === 'activity' && follow(event))
  watch(
    [engineState, () => project.generation],
    ([state]) => {
      activity.value = IDLE
      jobs.replays.clear()
      if (state === 'up') call('work.list', {}).then(follow, report)
    },
    { immediate: true }
  )

  // Finished runs follow a growing log and the demands. Each tries once for the same readings, so
  // that one that fails or is cancelled waits for the user or for the next append.
  const tried = new Map<number, string>()
  watch(
    () => project.network,
    () => {
      const demands = project.network?.demands?.files.map(({ id }) => id)
      const readings = `${project.generation} ${project.revision} ${demands}`
      for (const { id, behind, action, status } of project.readOnly ? [] : runs.value) {
        if (!behind || !action || status === 'running' || tried.get(id) === readings) continue
        tried.set(id, readings)
        call('work.start', { kind: 'run', id }).catch(report)
      }
    }
  )

  /** Starts, resumes or catches up. A scenario's unfinished baseline is replayed beside it. */
  async function replay(kind: Work['kind'], id: number): Promise<void> {
    const run = runs.value.find((one) => kind === 'run' && one.id === id)
    const baseline = run && baselineOf(runs.value, run)
    await call('work.start', { kind, id })
    if (baseline?.status === 'stopped') await call('work.start', { kind: 'run', id: baseline.id })
  }

  /** One at a time for each `key`, so that no second press makes a second run or study. */
  async function begin(key: string, make: (options: CallOptions) => Promise<Work>): Promise<void> {
    if (jobs.running.has(key)) return
    const { view } = project
    await jobs.start(key, 'Checking the question', async (options) => {
      const { kind, id } = await make(options)
      await project.refresh()
      // Whoever has gone on to another screen is left there.
      if (project.view === view) project.show({ page: kind, id })
    })
  }

  /** A scenario gets a baseline, unless the same question was asked before. */
  async function startRun(params: Params<'run.create'>, options: CallOptions): Promise<Work> {
    const run = await call('run.create', params, options)
    const work = { kind: 'run', id: run.id } as const
    await call('work.start', work)
    const baseline = baselineOf(runs.value, run)
    if (baseline?.status === 'stopped') await replay('run', baseline.id)
    if (run.scenario && !baseline)
      await startRun({ networkId: run.networkId, request: run.request, readAs: work }, options)
    return work
  }

  function ask(networkId: number, request: RunRequest, under?: ScenarioCopy): Promise<void> {
    const scenario = under && { name: under.name, edits: under.edits }
    return begin('create', (options) =>
      startRun({ networkId, request, scenario, scenarioId: under?.id }, options)
    )
  }

  /** The case as a run that reads the logs as its study did. One that was opened before is shown. */
  function openCase(networkId: number, from: StudyRecord, row: StudyRow): Promise<void> {
    const { request, scenario } = row
    const known = runs.value.find(
      (run) =>
        run.readingKey === from.readingKey &&
        sameRequest(run.request, request) &&
        sameEdits(run.scenario, scenario) &&
        (!scenario || baselineOf(runs.value, run))
    )
    const readAs = { kind: 'study', id: from.id } as const
    return begin('create', async (options) =>
      known
        ? { kind: 'run', id: known.id }
        : startRun({ networkId, request, scenario: scenario ?? undefined, readAs }, options)
    )
  }

  function study(networkId: number, wanted: Study): Promise<void> {
    return begin('plan', async (options) => {
      const { id } = await call('study.create', { networkId, study: wanted }, options)
      await replay('study', id)
      return { kind: 'study', id }
    })
  }

  function analyse(networkId: number, analysis: Analysis, under?: ScenarioCopy): Promise<void> {
    const scenario = under?.edits.length ? { name: under.name, edits: under.edits } : undefined
    return begin('analyse', async (options) => {
      const { id } = await call('analysis.create', { networkId, analysis, scenario }, options)
      await replay('analysis', id)
      return { kind: 'analysis', id }
    })
  }

  async function openSample(sample: string): Promise<void> {
    const { networkId } = await jobs.start('sample', 'Preparing the sample', (options) =>
      call('sample.open', { sample }, options)
    )
    await project.openNetwork(networkId)
    const suggested = project.network?.suggested
    if (suggested && runs.value.length === 0) await ask(networkId, suggested)
  }

  return { failures, replay, ask, openCase, study, analyse, openSample }
})
