<script setup lang="ts">
import { InputError } from '@core/model/errors'
import { measuresOfLogs } from '@core/model/quality'
import { earlierArcs } from '@core/model/reading-changes'
import { domainChoiceSchema } from '@core/model/routing-domain'
import { describeTally } from '@core/model/tally'
import { formatCount, formatList } from '@core/model/wording'
import { ClipboardPaste, FileUp, FolderPlus, Plus } from '@lucide/vue'
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import IconButton from '@renderer/components/controls/IconButton.vue'
import JobProgress from '@renderer/components/controls/JobProgress.vue'
import MessageBox from '@renderer/components/controls/MessageBox.vue'
import SelectField from '@renderer/components/controls/SelectField.vue'
import TabPanes from '@renderer/components/controls/TabPanes.vue'
import TextField from '@renderer/components/controls/TextField.vue'
import { fieldsAreValid } from '@renderer/components/controls/validity'
import CostSettingsFields from '@renderer/components/data/CostSettingsFields.vue'
import DemandPreview from '@renderer/components/data/DemandPreview.vue'
import DomainList from '@renderer/components/data/DomainList.vue'
import DraftSummary from '@renderer/components/data/DraftSummary.vue'
import DumpOptions from '@renderer/components/data/DumpOptions.vue'
import DumpWarnings from '@renderer/components/data/DumpWarnings.vue'
import FileList from '@renderer/components/data/FileList.vue'
import LogPreview from '@renderer/components/data/LogPreview.vue'
import MatchTable from '@renderer/components/data/MatchTable.vue'
import PasteDialog from '@renderer/components/data/PasteDialog.vue'
import QualityReport from '@renderer/components/data/QualityReport.vue'
import TopologyChanges from '@renderer/components/data/TopologyChanges.vue'
import TrafficFileKinds from '@renderer/components/data/TrafficFileKinds.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import { useFilePicker, useFolderPicker, usePasting } from '@renderer/composables/file-picker'
import { useImport } from '@renderer/stores/import'
import { useProject } from '@renderer/stores/project'
import { plainText } from '@renderer/text/codecs'
import { explainError } from '@renderer/text/errors'
import { computed, ref, watch } from 'vue'

const store = useImport()
const project = useProject()
const pickFiles = useFilePicker()
const pickFolder = useFolderPicker()
/** Undefined for the first. */
const tab = ref<string>()
const pasting = ref(false)
usePasting()

const unmatched = computed(
  () => store.review?.matches.filter(({ how }) => how === 'unmatched').length ?? 0
)
const hasTopology = computed(() => store.topologies.length > 0)
const isUpdate = computed(() => hasTopology.value && store.target !== null)
const isDump = computed(() => store.domains.length > 0)
const asksForDomain = computed(() => {
  const option = store.error instanceof InputError && store.error.option
  return store.domains.length > 1 && option && option in domainChoiceSchema.shape
})
const nothingMatches = computed(() => store.review && store.logs.length && !store.review.quality)
const hasSeries = computed(() => store.logs.length > 0 || Boolean(store.target?.clock))
const rematched = computed(() => {
  const mapped = store.files.some(({ kind }) => kind === 'mapping')
  if (!store.target?.clock || !store.review) return null
  const { size } = earlierArcs(store.target.matches, store.review.matches)
  return mapped || size > 0 ? formatCount(size, 'stored series', 'stored series') : null
})
const emptyFiles = computed(() =>
  formatList(
    store.logs.flatMap(({ upload, name }) => (store.draft?.empty.includes(upload) ? name : []))
  )
)
const destinations = computed(() => [
  ...(store.orphaned ? [[store.networkId, 'A deleted network'] as const] : []),
  [undefined, 'A new network'] as const,
  ...[...project.networkNames].map(
    ([id, name]) => [id, hasTopology.value ? `${name}, as an update` : name] as const
  )
])
const tabs = computed(() => [
  ...(store.draft?.changes ? [{ name: 'changes', title: 'Changes' }] : []),
  { name: 'summary', title: 'Summary' },
  ...(store.logs.length ? [{ name: 'columns', title: 'Columns and dates' }] : []),
  ...(store.demands.length ? [{ name: 'demands', title: 'Demands' }] : []),
  ...(hasSeries.value && store.draft
    ? [{ name: 'matching', title: 'Series to links', count: unmatched.value }]
    : []),
  ...(store.review?.quality ? [{ name: 'quality', title: 'Data quality' }] : [])
])
const shownTab = computed({
  get: () => (tabs.value.find(({ name }) => name === tab.value) ?? tabs.value[0]).name,
  set: (name) => (tab.value = name)
})
const title = computed(() => {
  if (!store.target) return 'Import a network'
  if (isUpdate.value) return `Update the topology of ${project.networkNames.get(store.target.id)}`
  const added = store.logs.length ? 'logs ' : store.demands.length ? 'demands ' : ''
  return `Add ${added}to ${project.networkNames.get(store.target.id)}`
})

// Not the form's submit, or Enter in any field would import before its effect was seen.
async function commit(): Promise<void> {
  if (fieldsAreValid()) await store.commit()
}

async function openTwin(id: number): Promise<void> {
  await store.discard()
  await project.openNetwork(id)
}

// An update is not confirmed without a sight of its changes.
watch(isUpdate, () => (tab.value = undefined))

// Each obstacle opens the tab on which it can be put right.
watch(
  [() => store.error, nothingMatches],
  ([error, stuck]) => {
    const file = error instanceof InputError && error.place.file
    const ofText = error instanceof InputError && ['encoding', 'sheet'].includes(error.option ?? '')
    if (!ofText && store.logs.some(({ name }) => name === file)) tab.value = 'columns'
    else if (!ofText && store.demands.some(({ name }) => name === file)) tab.value = 'demands'
    else if (stuck) tab.value = 'matching'
  },
  { immediate: true }
)

const measures = computed(() => [
  ...(store.target?.measures ?? []),
  ...measuresOfLogs([...store.previews.values()])
])
</script>

<template>
  <PageFrame
    :title
    :note="`Check how the files were read. Nothing is stored until you ${isUpdate ? 'update' : 'import'}.`"
    side="Files"
  >
    <div v-if="(store.error && !asksForDomain) || nothingMatches" class="padded">
      <MessageBox tone="error">
        <template v-if="store.error">{{ explainError(store.error) }}</template>
        <template v-else>
          None of the {{ formatCount(store.review?.matches.length ?? 0, 'series', 'series') }}
          matches a link. Give a pattern for their names, or match them one by one.
        </template>
      </MessageBox>
    </div>
    <div v-for="{ id, name } in store.draft?.twins.slice(0, 1)" :key="id" class="padded">
      <MessageBox tone="info">
        These files are in the project already, as “{{ name }}”. Importing them makes a second
        network, and leaves that one as it is.
        <template #actions>
          <button class="button" @click="openTwin(id)">Open it instead</button>
        </template>
      </MessageBox>
    </div>
    <div
      v-if="hasTopology && !store.networkId && project.network && !store.draft?.twins.length"
      class="padded"
    >
      <MessageBox tone="info">
        This makes a new network. If it is a newer topology of “{{ project.network.name }}”, update
        that one instead, and keep its logs and runs.
        <template #actions>
          <button class="button" :disabled="store.storing" @click="store.aimAt(project.network.id)">
            Preview the update
          </button>
        </template>
      </MessageBox>
    </div>
    <DumpWarnings
      v-if="isDump && store.draft"
      :warnings="store.draft.warnings"
      @paste="pasting = true"
    />
    <TrafficFileKinds />
    <TabPanes v-model="shownTab" class="grow" label="Preview" :tabs :inert="store.storing">
      <template #changes>
        <TopologyChanges
          v-if="store.draft?.changes"
          :changes="store.draft.changes"
          :warnings="isDump ? [] : store.draft.warnings"
        />
      </template>
      <template #summary>
        <DraftSummary
          v-if="store.draft"
          :draft="store.draft"
          :review="store.review"
          :warned="isDump"
          :time-zone="store.reading.settings.timeZone"
        >
          <p v-if="store.logs.length && (store.target || store.draft.tally.repeated)">
            {{ describeTally(store.draft.tally) }}
          </p>
          <p v-if="store.demands.length && (store.target || store.draft.demandTally.repeated)">
            Demands: {{ describeTally(store.draft.demandTally) }}
          </p>
          <p v-if="emptyFiles">These files have no readings, and are skipped: {{ emptyFiles }}.</p>
          <p v-if="rematched">
            This changes the match of {{ rematched }}. Earlier runs keep the matches that they were
            made with.
            <button class="link" @click="tab = 'matching'">See the matches</button>
          </p>
        </DraftSummary>
        <DomainList v-else-if="asksForDomain" />
        <EmptyState v-else-if="store.job" title="Reading the files" />
        <EmptyState v-else title="Nothing to preview yet" :icon="FileUp">
          Add or paste a topology, and any cost logs or demands. If a file cannot be read, correct
          it and add it again, or change what it is read as.
          <template #actions>
            <button v-if="store.files.length" class="button" @click="store.reread">
              Read again
            </button>
          </template>
        </EmptyState>
      </template>
      <template #columns><LogPreview /></template>
      <template #demands><DemandPreview /></template>
      <template #matching>
        <MatchTable
          v-if="store.draft"
          :topology="store.draft.topology"
          :matches="store.review?.matches ?? []"
          :saved="store.target?.matches"
          :mapping="store.reading.mapping"
          @update:mapping="store.configure({ mapping: $event })"
        />
      </template>
      <template #quality>
        <QualityReport v-if="store.review?.quality" :quality="store.review.quality" />
      </template>
    </TabPanes>
    <template #side>
      <form class="pane" @submit.prevent>
        <div class="grow stack padded scrolls" :inert="store.storing">
          <div class="row">
            <h2 class="grow">Files</h2>
            <button type="button" class="button" @click="pickFiles"><Plus /> Add files…</button>
            <IconButton label="Add a folder…" :icon="FolderPlus" @click="pickFolder" />
          </div>
          <FileList />
          <button type="button" class="button" @click="pasting = true">
            <ClipboardPaste /> Paste from a router…
          </button>
          <DumpOptions v-if="isDump" />
          <SelectField
            v-if="destinations.length > 1"
            :model-value="store.networkId"
            label="Import into"
            :options="destinations"
            @update:model-value="store.aimAt"
          />
          <MessageBox v-if="!store.networkId && store.draft && !hasTopology" tone="info"
            >There is no topology, so the links are made up from the log's series. Add one to get
            your own nodes and metrics.</MessageBox
          >
          <TextField
            v-if="!store.networkId"
            v-model="store.name"
            label="Network name"
            :placeholder="store.draft?.name"
            :codec="plainText"
          />
          <CostSettingsFields
            v-if="store.logs.length"
            :settings="store.reading.settings"
            :clock="[...store.previews.values()].at(0)?.clock ?? 'timestamp'"
            :measures="measures"
            @update:settings="store.configure({ settings: $event })"
          />
        </div>
        <div class="action-bar stack tight">
          <JobProgress v-if="store.job" :job="store.job" />
          <div class="row">
            <button type="button" class="button" :disabled="store.storing" @click="store.discard">
              Discard
            </button>
            <button
              type="button"
              class="button primary grow"
              :disabled="store.storing || !store.review || Boolean(nothingMatches)"
              @click="commit"
            >
              {{ isUpdate ? 'Update topology' : 'Import' }}
            </button>
          </div>
        </div>
      </form>
      <PasteDialog v-if="pasting" @close="pasting = false" />
    </template>
  </PageFrame>
</template>
