<script setup lang="ts">
import type { Network } from '@core/api'
import { FileUp, FolderSync, Plus } from '@lucide/vue'
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import MessageBox from '@renderer/components/controls/MessageBox.vue'
import QueryResult from '@renderer/components/controls/QueryResult.vue'
import TabPanes from '@renderer/components/controls/TabPanes.vue'
import { fieldsAreValid } from '@renderer/components/controls/validity'
import WarningList from '@renderer/components/controls/WarningList.vue'
import CostSettingsFields from '@renderer/components/data/CostSettingsFields.vue'
import MatchTable from '@renderer/components/data/MatchTable.vue'
import QualityReport from '@renderer/components/data/QualityReport.vue'
import StoredDemands from '@renderer/components/data/StoredDemands.vue'
import StoredLogs from '@renderer/components/data/StoredLogs.vue'
import StoredTopology from '@renderer/components/data/StoredTopology.vue'
import WatchedFolder from '@renderer/components/data/WatchedFolder.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import { useFilePicker, useFolderPicker } from '@renderer/composables/file-picker'
import { useQuery } from '@renderer/composables/query'
import { desktop } from '@renderer/engine/connection'
import { useProject } from '@renderer/stores/project'
import { useUnsaved } from '@renderer/stores/unsaved'
import { useWatches } from '@renderer/stores/watches'
import { explainError } from '@renderer/text/errors'
import { formatPeriod } from '@renderer/text/figures'
import { computed, ref } from 'vue'

const props = defineProps<{ network: Network }>()
const project = useProject()
const unsaved = useUnsaved()
const watches = useWatches()
const pickFiles = useFilePicker()
const pickLogs = useFilePicker('log')
const pickDemands = useFilePicker('demands')
const pickFolder = useFolderPicker()
const tab = ref('quality')

const reading = computed(() => ({
  networkId: props.network.id,
  ...unsaved.readingOf(props.network)
}))
const review = useQuery('network.review', () => (props.network.clock ? reading.value : null), {
  steady: ['mapping', 'settings'],
  version: () => project.revision
})
const matches = computed(() => review.data?.matches ?? props.network.matches)
const tabs = computed(() => [
  { name: 'quality', title: 'Data quality' },
  {
    name: 'matching',
    title: 'Series to links',
    count: matches.value.filter(({ how }) => how === 'unmatched').length
  }
])

// Never disabled: a field reports what was typed only as the press takes the focus from it.
async function save(): Promise<void> {
  if (fieldsAreValid()) await unsaved.save(props.network)
}
</script>

<template>
  <PageFrame
    title="Logs and data quality"
    :note="project.period ? formatPeriod(project.period) : undefined"
    side="Logs"
  >
    <template #tools>
      <button class="button" @click="pickFiles"><Plus /> Add a node table…</button>
      <button class="button" @click="pickLogs"><Plus /> Add logs…</button>
      <button class="button" @click="pickDemands"><Plus /> Add demands…</button>
      <button v-if="desktop" class="button" @click="watches.start">
        <FolderSync /> Watch a folder…
      </button>
      <button class="button" @click="pickFolder"><Plus /> Add a folder…</button>
    </template>
    <div v-if="review.error && tab !== 'quality'" class="padded">
      <MessageBox tone="error">{{ explainError(review.error) }}</MessageBox>
    </div>
    <TabPanes v-if="network.clock" v-model="tab" class="grow" label="Data" :tabs>
      <template #quality>
        <QueryResult v-slot="{ data }" :query="review" waiting="Checking the readings">
          <QualityReport v-if="data.quality" :quality="data.quality" :topology="network.topology" />
          <EmptyState v-else title="No series matches a link">
            Match them under Series to links.
          </EmptyState>
        </QueryResult>
      </template>
      <template #matching>
        <MatchTable
          :topology="network.topology"
          :matches
          :saved="network.matches"
          :mapping="reading.mapping"
          @update:mapping="unsaved.change(network, { mapping: $event })"
        />
      </template>
    </TabPanes>
    <EmptyState v-else title="No cost log yet" :icon="FileUp">
      Drop a log on the window, or choose Add logs.
      <template v-if="network.demands">The Traffic page works without a log.</template>
    </EmptyState>
    <template #side>
      <form class="pane" @submit.prevent="save">
        <div class="grow stack padded scrolls">
          <p v-if="network.description" class="muted">{{ network.description }}</p>
          <WarningList :warnings="[...network.warnings, ...(review.data?.warnings ?? [])]" />
          <StoredTopology :network />
          <WatchedFolder v-if="watches.current" :network :watch="watches.current" />
          <StoredLogs v-if="network.clock || !network.demands" :network />
          <StoredDemands v-if="network.demands" :network :demands="network.demands" />
          <CostSettingsFields
            v-if="network.clock"
            :settings="reading.settings"
            :clock="network.clock"
            :measures="network.measures"
            @update:settings="unsaved.change(network, { settings: $event })"
          />
        </div>
        <div v-if="network.clock" class="action-bar row">
          <button
            type="button"
            class="button"
            :disabled="!unsaved.exist"
            @click="unsaved.revert(network)"
          >
            Revert
          </button>
          <button class="button grow" :class="{ primary: unsaved.exist }">Save changes</button>
        </div>
      </form>
    </template>
  </PageFrame>
</template>
