<script setup lang="ts">
import type { AnalysisRecord, Network, Params } from '@core/api'
import type { AnalysisResult } from '@core/model/traffic'
import { formatPercent } from '@core/model/wording'
import { ChevronDown, Download } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { call } from '@renderer/engine/connection'
import { saveFile } from '@renderer/engine/files'
import { useJobs } from '@renderer/stores/jobs'
import { describeDemands } from '@renderer/text/analyses'
import { computed, ref } from 'vue'
import ActionMenu from '../controls/ActionMenu.vue'
import WarningList from '../controls/WarningList.vue'
import PageFrame from '../shell/PageFrame.vue'
import AnalysisStanding from './AnalysisStanding.vue'
import EditList from './EditList.vue'

/** What the page of every finished analysis has. `table` says what its main table lists. */
const props = defineProps<{
  network: Network
  record: AnalysisRecord
  result: AnalysisResult
  table: string
  photograph(): Promise<Blob> | undefined
}>()
const jobs = useJobs()
const exporting = ref(false)

const note = computed(() => {
  const { record, result } = props
  const title = record.name.includes(result.title) ? [] : [result.title]
  const limit = `limit ${formatPercent(result.maxUtilisation)}`
  return [`Analysis ${record.id}`, ...title, describeDemands(result), limit].join(' · ')
})

async function save(kind: Params<'analysis.export'>['kind']): Promise<void> {
  const { name, text } = await jobs.start('export', 'Writing the file', (options) =>
    call('analysis.export', { analysisId: props.record.id, kind }, options)
  )
  saveFile(name, text)
}

async function saveMap(): Promise<void> {
  const picture = await props.photograph()
  if (picture) saveFile(`analysis-${props.record.id}-map.png`, picture)
}

const files = computed(() => [
  {
    label: 'Report (HTML)',
    note: 'One file to attach to a change request.',
    run: () => save('report')
  },
  { label: 'Table (CSV)', note: props.table, run: () => save('table') },
  {
    label: 'Peaks (CSV)',
    note: 'The peak of each routing in every matrix.',
    run: () => save('trials')
  },
  { label: 'Map as shown (PNG)', run: saveMap }
])

onCommand('export', () => (exporting.value = true))
</script>

<template>
  <PageFrame :title="record.name" :note side="Outcome">
    <template #badges>
      <span v-if="record.behind" class="badge tone-warning">Out of date</span>
      <span v-if="record.scenario" class="badge tone-warning">Scenario</span>
      <span v-if="network.synthetic" class="badge">Synthetic data</span>
    </template>
    <template #tools>
      <ActionMenu v-model:open="exporting" :actions="files">
        <button class="button primary"><Download /> Export <ChevronDown /></button>
      </ActionMenu>
    </template>
    <slot />
    <template #side>
      <div class="grow stack padded scrolls" tabindex="0">
        <AnalysisStanding v-if="record.behind" :record finished />
        <slot name="side" />
        <WarningList :warnings="result.warnings" />
        <section v-if="record.scenario" class="card stack tight">
          <h2 class="eyebrow">Edits in this scenario</h2>
          <EditList :topology="network.topology" :edits="record.scenario.edits" />
        </section>
      </div>
      <p class="action-bar small muted">{{ result.caveat }}</p>
    </template>
  </PageFrame>
</template>
