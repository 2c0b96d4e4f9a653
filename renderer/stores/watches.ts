import type { Watch } from '@core/api'
import { call, desktop, engineState, onEngineEvent } from '@renderer/engine/connection'
import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import { useNotices } from './notices'
import { useProject } from './project'

/** The folders that the engine follows, and the news that comes of them. */
export const useWatches = defineStore('watches', () => {
  const project = useProject()
  const notices = useNotices()
  const all = shallowRef<Watch[]>([])
  /** Of the network in use. */
  const current = computed(() => all.value.find((one) => one.networkId === project.network?.id))
  /** By run. Newer advice takes the place of older, which must not be acted on. */
  const announced = new Map<number, number>()

  function start(): void {
    if (project.network) desktop?.watchFolder(project.network.id)
    else notices.tell('Import a network first. A watched folder adds its logs to one.')
  }

  async function stop({ networkId }: Watch): Promise<void> {
    await call('watch.stop', { networkId })
  }

  onEngineEvent((event) => {
    if (event.event === 'watches') all.value = event.watches
    if (event.event === 'project') {
      announced.forEach(notices.dismiss)
      announced.clear()
    }
    if (event.event !== 'advice') return
    const title = `The advice for ${project.networkNames.get(event.networkId) ?? 'a network'} has changed`
    const lines = event.changes.map(({ runId, name, advice }) => {
      notices.dismiss(announced.get(runId) ?? 0)
      announced.set(runId, notices.announce(`${title}. ${name}: ${advice}`))
      return `${name}: ${advice}`
    })
    desktop?.notify({ title, body: lines.join('\n') })
  })

  watch(
    [engineState, () => project.generation],
    ([state]) => {
      if (state === 'failed' && all.value.length > 0) {
        const body = 'The engine keeps stopping. Restart it in the window to go on.'
        desktop?.notify({ title: 'Hedgerow is no longer watching', body })
      }
      if (state === 'up') call('watch.list', {}).then((list) => (all.value = list), notices.report)
      else if (state !== 'restarting') all.value = []
    },
    { immediate: true }
  )

  return { all, current, start, stop }
})
