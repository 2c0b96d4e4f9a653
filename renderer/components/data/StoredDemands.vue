<script setup lang="ts">
import type { Network } from '@core/api'
import { describeDemandFile, describeDemands, type DemandSummary } from '@core/model/demands'
import { formatCount, formatTime } from '@core/model/wording'
import { Trash2 } from '@lucide/vue'
import { call } from '@renderer/engine/connection'
import { useJobs } from '@renderer/stores/jobs'
import { useNotices } from '@renderer/stores/notices'
import { useProject } from '@renderer/stores/project'
import { computed, ref, shallowRef } from 'vue'
import IconButton from '../controls/IconButton.vue'
import ModalDialog from '../controls/ModalDialog.vue'

type StoredFile = DemandSummary['files'][number]

/** A series may have a file for each matrix. */
const MOST_LISTED = 10

const props = defineProps<{ network: Network; demands: DemandSummary }>()
const project = useProject()
const removing = shallowRef<StoredFile>()
const all = ref(false)
const listed = computed(() => props.demands.files.slice(all.value ? 0 : -MOST_LISTED))

function spanOf({ clock, earliest, latest }: StoredFile): string {
  const { timeZone } = props.network.settings
  const times = [...new Set([earliest, latest])]
  return clock ? times.map((time) => formatTime(time, { clock, timeZone })).join(' to ') : ''
}

const readers = computed(() =>
  props.network.analyses.filter(({ id }) => removing.value?.readBy.includes(id))
)
const consequence = computed(() => {
  if (readers.value.length === 0) return 'No analysis has read it.'
  return props.demands.files.length > 1
    ? 'The analyses below have read it, and lose their results. Resume calculates each of them again from the other files.'
    : 'It has the only demands, so the analyses below are deleted with it.'
})

async function remove({ id, name, readBy }: StoredFile): Promise<void> {
  const params = { networkId: props.network.id, file: id, readBy }
  await useJobs().start(`demands:${id}`, `Removing ${name}`, (options) =>
    call('network.removeDemands', params, options)
  )
  await project.refresh()
  useNotices().tell(`Removed ${name}.`)
}
</script>

<template>
  <h2>Demands</h2>
  <p class="small muted">{{ describeDemands(demands, network.settings.timeZone) }}</p>
  <button
    v-if="listed.length < demands.files.length"
    type="button"
    class="link"
    @click="all = true"
  >
    Show {{ formatCount(demands.files.length - listed.length, 'earlier file') }}
  </button>
  <ul class="plain-list stack tight">
    <li v-for="file in listed" :key="file.id" class="card row">
      <div class="grow">
        <p>{{ file.name }}</p>
        <p class="small muted">{{ describeDemandFile(file) }}</p>
        <p class="small muted">{{ spanOf(file) }}</p>
      </div>
      <IconButton
        :label="`Remove ${file.name}`"
        :icon="Trash2"
        :disabled="!!project.readOnly"
        @click="removing = file"
      />
    </li>
  </ul>
  <ModalDialog
    v-if="removing"
    :title="`Remove “${removing.name}”?`"
    description="Its demands leave the project. The file that you imported stays."
    :action="{ label: 'Remove', destructive: true, run: remove.bind(null, removing) }"
    @close="removing = undefined"
  >
    <p>{{ consequence }}</p>
    <ul v-if="readers.length">
      <li v-for="{ id, name } in readers" :key="id">Analysis {{ id }}: {{ name }}</li>
    </ul>
    <p v-if="network.runs.length">The verdicts of runs are worked out again without it.</p>
  </ModalDialog>
</template>
