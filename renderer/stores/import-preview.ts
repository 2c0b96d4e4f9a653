import type { Draft, DraftReview, Network } from '@core/api'
import { CancelledError } from '@core/model/errors'
import { costSettingsSchema, type LogFile } from '@core/model/log'
import { MEASURE_NAMES, type Measure } from '@core/model/measures'
import {
  changesBetween,
  extendMapping,
  NO_CHANGES,
  withChanges,
  withOwnMeasure,
  type Reading,
  type ReadingChanges
} from '@core/model/reading-changes'
import type { CallOptions } from '@core/rpc/client'
import { call } from '@renderer/engine/connection'
import { linkNames } from '@renderer/text/names'
import { computed, shallowRef, type Ref } from 'vue'
import { byKind, type ChosenFile } from './chosen-files'

export interface ImportPreview {
  draft: Ref<Draft | null>
  review: Ref<DraftReview | null>
  /** The last good reading of each log, by its upload, so that a wrong correction can be put right. */
  previews: Ref<Map<number, LogFile>>
  /** What the user set by hand. It lies over the mapping files, and those over the network's own. */
  changes: Ref<ReadingChanges>
  reading: Readonly<Ref<Reading>>
  /** The same, as the network is to have it. */
  toStore: Readonly<Ref<Reading>>
  change(part: Partial<Reading>): void
  /** Reads the files unless there is a draft of them, and reviews it. */
  update(files: ChosenFile[], options: CallOptions): Promise<void>
  clear(): void
}

/** What the engine makes of chosen files, for `target` or for a new network. */
export function importPreview(target: Readonly<Ref<Network | null>>): ImportPreview {
  const draft = shallowRef<Draft | null>(null)
  const review = shallowRef<DraftReview | null>(null)
  const previews = shallowRef(new Map<number, LogFile>())
  const changes = shallowRef(NO_CHANGES)

  const untouched = computed((): Reading => {
    const { mapping = { links: {} }, settings = costSettingsSchema.parse({}) } = target.value ?? {}
    const series = [...previews.value.values()].flatMap((log) => log.series)
    const found = new Set(series.map(({ measure }) => measure))
    // The settings name the unnamed series too, and that is left to the user.
    const measure = found.has(undefined) ? undefined : MEASURE_NAMES.find((one) => found.has(one))
    return {
      mapping: extendMapping(mapping, draft.value?.mapping),
      settings: measure && !target.value?.clock ? { ...settings, measure } : settings
    }
  })
  const reading = computed(() => withChanges(untouched.value, changes.value))

  const toStore = computed(() =>
    target.value ? withOwnMeasure(reading.value, target.value) : reading.value
  )

  function change(part: Partial<Reading>): void {
    changes.value = changesBetween(untouched.value, { ...reading.value, ...part })
  }

  /** It tells, for one, whether a series that only rises is a counter. */
  const chosenMeasure = (): Measure | undefined =>
    changes.value.settings.some(([key]) => key === 'measure')
      ? reading.value.settings.measure
      : undefined

  async function read(files: ChosenFile[], options: CallOptions): Promise<Draft> {
    const sources = byKind(files, chosenMeasure())
    const read = await call('import.read', { ...sources, networkId: target.value?.id }, options)
    if (options.signal?.aborted) throw new CancelledError()
    const filled = sources.logs.filter(({ upload }) => !read.empty.includes(upload))
    previews.value = new Map(filled.map(({ upload }, i) => [upload, read.logs[i]]))
    // A match by hand cannot outlive its link, which another topology may lack.
    const known = new Set<unknown>([undefined, null, ...linkNames(read.topology)])
    const links = changes.value.links.filter(([, link]) => known.has(link))
    changes.value = { ...changes.value, links }
    return read
  }

  async function update(files: ChosenFile[], options: CallOptions): Promise<void> {
    draft.value ??= await read(files, options)
    const asked = { draftId: draft.value.id, ...toStore.value }
    const reviewed = await call('import.review', asked, options)
    if (!options.signal?.aborted) review.value = reviewed
  }

  function clear(): void {
    draft.value = review.value = null
    previews.value = new Map()
    changes.value = NO_CHANGES
  }

  return { draft, review, previews, changes, reading, toStore, change, update, clear }
}
