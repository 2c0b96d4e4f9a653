import type { Progress } from '@core/api/work'
import type { CallOptions } from '@core/rpc/client'
import { useLeaveGuard } from '@renderer/composables/leaving'
import { desktop } from '@renderer/engine/connection'
import { defineStore } from 'pinia'
import { computed, shallowReactive, watch } from 'vue'

export interface Job extends Progress {
  cancel(): void
}

/** Long work, by a key such as `run:3`. It goes on while the user looks at something else. */
export const useJobs = defineStore('jobs', () => {
  /** This window's own calls, which end with it. */
  const calls = shallowReactive(new Map<string, Job>())
  /** The engine's runs and studies, whichever window began them. */
  const replays = shallowReactive(new Map<string, Job>())
  const running = computed(() => new Map([...replays, ...calls]))
  const overall = computed(() => {
    const shares = [...running.value.values()].map(({ done }) => done)
    return shares.length ? shares.reduce((a, b) => a + b) / shares.length : null
  })
  watch(overall, (done) => desktop?.showProgress(done))
  useLeaveGuard(() => calls.size > 0)

  /** Cancels an earlier job with the same key. */
  async function start<T>(
    key: string,
    stage: string,
    work: (options: CallOptions) => Promise<T>
  ): Promise<T> {
    calls.get(key)?.cancel()
    const control = new AbortController()
    const job = shallowReactive({ stage, done: 0, cancel: () => control.abort() })
    calls.set(key, job)
    try {
      return await work({
        signal: control.signal,
        onProgress: (progress) => Object.assign(job, progress)
      })
    } finally {
      if (calls.get(key) === job) calls.delete(key)
    }
  }

  function cancelAll(): void {
    running.value.forEach((job) => job.cancel())
  }

  return { running, replays, overall, start, cancelAll }
})
