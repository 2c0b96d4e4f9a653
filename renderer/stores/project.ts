import type { Network, Params, ProjectInfo } from '@core/api'
import { keptInTab } from '@renderer/composables/leaving'
import { useQuery } from '@renderer/composables/query'
import { call, onEngineEvent } from '@renderer/engine/connection'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { useNotices } from './notices'

export type Item = Params<'item.delete'>

export type View =
  | { page: 'start' | 'import' | 'question' | 'routes' | 'data' | 'traffic' }
  | { page: 'run' | 'scenario' | 'study' | 'analysis'; id: number }

/** Without a cost log, only the demands can be asked about, and without those only the routes. */
const homeOf = ({ clock, demands }: Network): View => ({
  page: clock ? 'question' : demands ? 'traffic' : 'routes'
})

/** The open project, the network in use, and what the window shows of it. */
export const useProject = defineStore('project', () => {
  const info = shallowRef<ProjectInfo | null>(null)
  const network = shallowRef<Network | null>(null)
  const view = shallowRef<View>({ page: 'start' })
  /** Counts the projects opened, since their ids repeat. */
  const generation = ref(0)
  let wanted: number | undefined
  let queue: Promise<unknown> = Promise.resolve()
  let waiting: Promise<void> | undefined
  /** While this window deletes something, its going is no news. */
  let removing = false
  const lastPlace = keptInTab<{ networkId?: number; view?: View }>('place', {})
  watch(view, () => (lastPlace.value = { networkId: network.value?.id, view: view.value }))
  const { report, tell } = useNotices()

  /** Changes whenever the network's readings do. A log can grow and keep its id. */
  const revision = computed(() => {
    const { logs, settings, mapping, topologyVersion } = network.value ?? {}
    return JSON.stringify([
      logs?.map(({ id, readings }) => [id, readings]),
      settings,
      mapping,
      topologyVersion
    ])
  })
  const logged = (): { networkId: number } | null =>
    network.value?.clock ? { networkId: network.value.id } : null
  const latest = useQuery('network.latest', logged, {
    version: () => revision.value,
    subject: () => network.value?.topologyVersion
  })
  /** Why nothing can be changed, where that is so. */
  const readOnly = computed(() => info.value?.readOnly)
  /** How this network's times are written. */
  const calendar = computed(() => ({
    clock: network.value?.clock ?? network.value?.demands?.clock ?? 'timestamp',
    timeZone: network.value?.settings.timeZone ?? 'UTC'
  }))

  /** By id. An older project may have two networks of one name. */
  const networkNames = computed(() => {
    const all = info.value?.networks ?? []
    const shared = (name: string): boolean => all.filter((one) => one.name === name).length > 1
    return new Map(all.map(({ id, name }) => [id, shared(name) ? `${name} (network ${id})` : name]))
  })

  function stillExists(shown: View): boolean {
    if (!network.value) return shown.page === 'start' || shown.page === 'import'
    if (!('id' in shown)) return true
    const { runs, scenarios, studies, analyses } = network.value
    const items = { run: runs, scenario: scenarios, study: studies, analysis: analyses }[shown.page]
    return items.some(({ id }) => id === shown.id)
  }

  async function fetchChosen(): Promise<[ProjectInfo, Network | null]> {
    const project = await call('project.info', {})
    const chosen = project.networks.find(({ id }) => id === wanted) ?? project.networks.at(-1)
    return [project, chosen ? await call('network.get', { networkId: chosen.id }) : null]
  }

  async function load(): Promise<void> {
    const asked = wanted
    // Another window may delete the network between the two calls.
    const [project, next] = await fetchChosen().catch(fetchChosen)
    const before = network.value
    // A new object would make the map lay the topology out again.
    const shown = before?.topology
    if (next && shown && JSON.stringify(next.topology) === JSON.stringify(shown))
      next.topology = shown
    info.value = project
    network.value = next
    if (wanted === asked) wanted = next?.id
    const { page } = view.value
    const lostNetwork = before && !project.networks.some(({ id }) => id === before.id)
    if (stillExists(view.value) && (!lostNetwork || page === 'start' || page === 'import')) return
    if (before && !removing && (lostNetwork || before.id === next?.id)) {
      const lost = lostNetwork ? `The network “${before.name}”` : `The ${page} on show`
      tell(`${lost} was deleted in another window.`)
    }
    view.value = next ? homeOf(next) : { page: 'start' }
  }

  /** Loads follow one another, so an old answer never replaces a newer one. */
  function refresh(): Promise<void> {
    // A load that has not begun serves everyone who asks until it does.
    waiting ??= queue.then(() => {
      waiting = undefined
      return load()
    })
    queue = waiting.catch(() => {})
    return waiting
  }

  function show(next: View): void {
    view.value = next
  }

  /** Shows something that was stored a moment ago, if it is of the network in use. */
  async function reveal(next: View): Promise<void> {
    await refresh()
    if (stillExists(next)) show(next)
  }

  /** Goes to `page`, or else the latest run; by default, of the latest network. */
  async function openNetwork(id?: number, page?: View): Promise<void> {
    wanted = id
    await refresh()
    if (!network.value) return
    const latest = Math.max(0, ...network.value.runs.map((run) => run.id))
    show(page ?? (latest ? { page: 'run', id: latest } : homeOf(network.value)))
  }

  /** Goes to where this tab was before a reload. The files of an import do not outlast one. */
  async function reopen(): Promise<void> {
    const { networkId, view: last } = lastPlace.value
    await openNetwork(networkId)
    if (last && last.page !== 'import' && network.value?.id === networkId && stillExists(last))
      show(last)
  }

  async function rename(item: Item, name: string): Promise<void> {
    await call('item.rename', { ...item, name })
    await refresh()
  }

  async function remove(item: Item): Promise<void> {
    removing = true
    await call('item.delete', item)
      .then(refresh)
      .finally(() => (removing = false))
  }

  async function place(positions: Network['positions']): Promise<void> {
    if (!network.value) return
    network.value = { ...network.value, positions }
    if (!readOnly.value) await call('network.place', { networkId: network.value.id, positions })
  }

  onEngineEvent(({ event }) => {
    if (event === 'activity' || event === 'watches' || event === 'advice') return
    if (event !== 'project') return void refresh().catch(report)
    generation.value++
    network.value = null
    show({ page: 'start' })
    openNetwork().catch(report)
  })

  return {
    info,
    network,
    view,
    generation,
    period: computed(() => latest.data?.period ?? null),
    latest: computed(() => latest.data),
    /** The one that is minimised by default comes first. */
    measures: computed(() => latest.data?.measures ?? []),
    revision,
    readOnly,
    calendar,
    networkNames,
    refresh,
    show,
    reveal,
    openNetwork,
    reopen,
    rename,
    remove,
    place
  }
})
