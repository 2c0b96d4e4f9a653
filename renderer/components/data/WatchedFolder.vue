<script setup lang="ts">
import type { FileTrouble, Network, Watch } from '@core/api'
import { formatCount, formatTime } from '@core/model/wording'
import { useWatches } from '@renderer/stores/watches'
import { withControls } from '@renderer/text/errors'
import { computed } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import WarningList from '../controls/WarningList.vue'

const props = defineProps<{ network: Network; watch: Watch }>()
const watches = useWatches()

const LEADS: Record<FileTrouble['kind'], string> = {
  skipped: 'is skipped until it changes',
  lines: 'has bad lines',
  unfinished: 'is waiting'
}

const lastReadings = computed(() => {
  const last = props.watch.lastReadings
  if (!last) return 'No new readings yet.'
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const time = formatTime(last.at - (last.at % 1000), { clock: 'timestamp', timeZone })
  return `${formatCount(last.count, 'reading')} came at ${time}, by this computer's clock.`
})
const warnings = computed(() => [
  ...props.watch.troubles.map(({ file, kind, cause }) => `${file} ${LEADS[kind]}: ${cause}`),
  ...props.watch.warnings
])
</script>

<template>
  <section class="stack tight" aria-label="Watched folder">
    <h2>Watched folder</h2>
    <div class="card stack tight">
      <p class="folder">{{ watch.folder }}</p>
      <p class="small muted">{{ formatCount(watch.files, 'file') }}. {{ lastReadings }}</p>
      <p v-if="!network.runs.some(({ action }) => action)" class="small muted">
        No run has finished, so readings are stored, but no advice is given.
      </p>
      <div>
        <button type="button" class="button" @click="watches.stop(watch)">Stop watching</button>
      </div>
    </div>
    <MessageBox v-if="watch.obstacle" tone="error">
      {{ withControls(watch.obstacle) }}. Hedgerow keeps trying.
    </MessageBox>
    <WarningList :warnings />
    <p v-if="watch.troubles.some(({ kind }) => kind === 'skipped')" class="small muted">
      If a skipped file is a log, add it with Add logs, where you can say how to read it. Later
      files like it are then read in the same way.
    </p>
  </section>
</template>

<style scoped>
.folder {
  overflow-wrap: anywhere;
}
</style>
