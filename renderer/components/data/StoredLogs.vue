<script setup lang="ts">
import type { Network, NetworkLog } from '@core/api'
import { formatCount, formatTime } from '@core/model/wording'
import { Trash2 } from '@lucide/vue'
import { call } from '@renderer/engine/connection'
import { useJobs } from '@renderer/stores/jobs'
import { useNotices } from '@renderer/stores/notices'
import { useProject } from '@renderer/stores/project'
import { computed, shallowRef } from 'vue'
import IconButton from '../controls/IconButton.vue'
import ModalDialog from '../controls/ModalDialog.vue'

const props = defineProps<{ network: Network }>()
const project = useProject()
const removing = shallowRef<NetworkLog>()

const spanOf = ({ earliest, latest }: NetworkLog): string =>
  [earliest, latest].map((time) => formatTime(time, project.calendar)).join(' to ')

const readers = computed(() =>
  (removing.value?.readBy ?? []).map(({ kind, id }) => {
    const [word, all] =
      kind === 'run' ? ['Run', props.network.runs] : ['Study', props.network.studies]
    return `${word} ${id}: ${all.find((work) => work.id === id)?.name ?? 'deleted'}`
  })
)
const consequence = computed(() => {
  if (readers.value.length === 0) return 'No run, survey or sweep has read it.'
  return props.network.logs.length > 1
    ? 'The work below has read it, and loses its results. Each keeps its question, and Resume replays it on the other logs.'
    : 'It is the only log, so the work below is deleted with it. To keep the questions, add the right log first.'
})

async function remove({ id, name, readBy }: NetworkLog): Promise<void> {
  const params = { networkId: props.network.id, log: id, readBy }
  await useJobs().start(`log:${id}`, `Removing ${name}`, (options) =>
    call('network.removeLog', params, options)
  )
  await project.refresh()
  useNotices().tell(`Removed ${name}.`)
}
</script>

<template>
  <h2>{{ formatCount(network.logs.length, 'log') }}</h2>
  <ul class="plain-list stack tight">
    <li v-for="log in network.logs" :key="log.id" class="card row">
      <div class="grow">
        <p>{{ log.name }}{{ log.growing ? ' and later pieces' : '' }}</p>
        <p class="small muted">{{ log.format }} · {{ formatCount(log.readings, 'reading') }}</p>
        <p class="small muted">{{ spanOf(log) }}</p>
      </div>
      <IconButton :label="`Remove ${log.name}`" :icon="Trash2" @click="removing = log" />
    </li>
  </ul>
  <ModalDialog
    v-if="removing"
    :title="`Remove “${removing.name}”?`"
    :description="`Its readings, ${spanOf(removing)}, leave the project. The file that you imported stays.`"
    :action="{ label: 'Remove', destructive: true, run: remove.bind(null, removing) }"
    @close="removing = undefined"
  >
    <p>{{ consequence }}</p>
    <p v-if="network.logs.length > 1">Readings that are also in a later log stay in the project.</p>
    <ul v-if="readers.length">
      <li v-for="reader in readers" :key="reader">{{ reader }}</li>
    </ul>
  </ModalDialog>
</template>
