<script setup lang="ts">
import type { Network } from '@core/api'
import { serviceOf } from '@core/model/rivals'
import { whatDiffers } from '@core/model/run-settings'
import { formatNumber } from '@core/model/wording'
import { ChevronDown, Download, Pencil } from '@lucide/vue'
import ActionMenu from '@renderer/components/controls/ActionMenu.vue'
import DeferredPart from '@renderer/components/controls/DeferredPart.vue'
import QueryResult from '@renderer/components/controls/QueryResult.vue'
import { PANEL_CLASSES, type Room } from '@renderer/components/controls/room'
import ExportDialog from '@renderer/components/export/ExportDialog.vue'
import type { MapTarget } from '@renderer/components/map/types'
import ReplayState from '@renderer/components/run/ReplayState.vue'
import RunAside from '@renderer/components/run/RunAside.vue'
import RunMap from '@renderer/components/run/RunMap.vue'
import RunPanes from '@renderer/components/run/RunPanes.vue'
import TimeScrubber from '@renderer/components/run/TimeScrubber.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import { onCommand } from '@renderer/composables/commands'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { useRun } from '@renderer/stores/run'
import { scenarioOf } from '@renderer/stores/scenario-copy'
import { useWork } from '@renderer/stores/work'
import { formatPeriod } from '@renderer/text/figures'
import { describeMeasures } from '@renderer/text/measures'
import { describeDamping } from '@renderer/text/requests'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'

const VIEWS = { verdict: 'Verdict', learners: 'Learners' }

const props = defineProps<{ network: Network }>()
const project = useProject()
const run = useRun()
const question = useQuestion()
const map = useTemplateRef('map')
const selected = shallowRef<MapTarget | null>(null)
const room = ref<Room>('both')
const exporting = ref(false)

const note = computed(() => {
  if (!run.record) return ''
  const { id, name, request, scenario } = run.record
  const { period, title } = run.result ?? {}
  return [
    `Run ${id}`,
    title && !name.includes(title) && title,
    scenario && !name.includes(scenario.name) && scenario.name,
    period && formatPeriod(period),
    describeMeasures(request),
    request.sla !== undefined && `SLA ${formatNumber(request.sla, period?.unit)}`,
    describeDamping(request.damping, project.calendar.clock)
  ]
    .filter(Boolean)
    .join(' · ')
})

const comparisons = computed(() => {
  const { record } = run
  const topology = run.naming?.topology
  if (!record || !topology) return []
  const { runs } = props.network
  const service = serviceOf(topology, record.request.question)
  const others = runs
    .filter(({ id, action }) => action && id !== record.id)
    .filter(({ topologyVersion }) => topologyVersion === record.topologyVersion)
    .filter(({ request }) => serviceOf(topology, request.question) === service)
    .map((other) => ({
      label: `Run ${other.id}: ${other.name}`,
      note: whatDiffers(other, [record], project.calendar),
      run: () => (run.baselineId = other.id)
    }))
  const stop = { label: 'Stop comparing', run: () => (run.baselineId = undefined) }
  return run.baseline ? [stop, ...others] : others
})

onCommand('export', () => (exporting.value = run.result !== null))
onCommand('run', () => {
  const { record } = run
  if (record && (record.status === 'stopped' || record.behind))
    return useWork().replay('run', record.id)
})
</script>

<template>
  <PageFrame
    v-if="run.record"
    :title="run.record.name"
    :note
    :side="run.result ? 'Outcome' : undefined"
  >
    <template #badges>
      <span v-if="run.record.scenario" class="badge tone-warning"> Scenario </span>
      <span v-if="run.record.olderTopology" class="badge tone-warning">Older topology</span>
      <span v-if="network.synthetic" class="badge">Synthetic data</span>
    </template>
    <template #tools>
      <div v-if="run.result" class="views" role="group" aria-label="View">
        <button
          v-for="(title, view) in VIEWS"
          :key="view"
          class="button quiet"
          :aria-pressed="run.view === view"
          @click="run.open(view)"
        >
          {{ title }}
        </button>
      </div>
      <button
        class="button quiet"
        @click="question.revise(run.record.request, scenarioOf(run.record))"
      >
        <Pencil /> Edit question
      </button>
      <ActionMenu v-if="run.result && comparisons.length" :actions="comparisons">
        <button class="button">
          {{ run.baseline ? `Compared with run ${run.baseline.id}` : 'Compare' }} <ChevronDown />
        </button>
      </ActionMenu>
      <button class="button primary" :disabled="!run.result" @click="exporting = true">
        <Download /> Export…
      </button>
    </template>
    <ReplayState v-if="!run.record.action" :id="run.record.id" />
    <QueryResult v-else v-slot="{ data: detail }" :query="run.detail" waiting="Opening the run">
      <template v-if="run.result">
        <div class="grow pane" :class="{ folded: room === 'panel' }">
          <RunMap ref="map" v-model:selected="selected" :detail :result="run.result" />
        </div>
        <TimeScrubber :result="run.result" />
        <div :class="PANEL_CLASSES[room]">
          <DeferredPart
            ><RunPanes v-model:selected="selected" v-model:room="room" :detail :result="run.result"
          /></DeferredPart>
        </div>
        <ExportDialog
          v-if="exporting"
          :detail
          :result="run.result"
          :photograph="() => map?.toPng()"
          @close="exporting = false"
        />
      </template>
    </QueryResult>
    <template #side>
      <RunAside v-if="run.result" :record="run.record" :result="run.result" />
    </template>
  </PageFrame>
</template>

<style scoped>
.views {
  display: flex;
  flex: none;
  border-radius: 6px;
  background: var(--surface-2);
}
.views .button.quiet[aria-pressed='true'] {
  border-color: var(--border-strong);
  background: var(--surface);
  font-weight: 600;
}
</style>
