<script setup lang="ts">
import type { ExportOptions, Params } from '@core/api'
import { forItsPlatform } from '@core/api/export-options'
import { CancelledError } from '@core/model/errors'
import { ChartLine, FileText, Image, Table } from '@lucide/vue'
import { call } from '@renderer/engine/connection'
import { saveFile } from '@renderer/engine/files'
import { useJobs } from '@renderer/stores/jobs'
import { useRun } from '@renderer/stores/run'
import { explainError } from '@renderer/text/errors'
import { computed, ref, type Component } from 'vue'
import JobProgress from '../controls/JobProgress.vue'
import MessageBox from '../controls/MessageBox.vue'
import ReportPlatform from './ReportPlatform.vue'

type Kind = Params<'export.file'>['kind'] | 'photo'

const FILES: Record<Kind, [title: string, about: string, icon: Component]> = {
  report: [
    'Report (HTML)',
    'One file to attach to a change request: the change, its checks, risks, commands and rollback.',
    FileText
  ],
  trials: [
    'Intervals (CSV)',
    'What each learner chose in every interval, and what it cost.',
    Table
  ],
  weights: ['Weights (CSV)', "The first learner's weight on each link in every interval.", Table],
  photo: ['Map as shown (PNG)', 'The map at the interval under the slider.', Image],
  map: ['Map (SVG)', "The advised change beside today's routing.", Image],
  'cost-chart': ['Cost chart (SVG)', 'The cost of each interval.', ChartLine],
  'regret-chart': ['Regret chart (SVG)', 'Regret over time, with its bounds.', ChartLine],
  'frontier-chart': ['Trade-off chart (SVG)', 'Saving against the number of changes.', ChartLine]
}

const props = defineProps<{
  runId: number
  /** What the report's commands would set up; none where it can have no commands. */
  commands?: 'route' | 'tree'
  photograph(): Promise<Blob> | undefined
}>()
const jobs = useJobs()
const run = useRun()
const job = computed(() => jobs.running.get('export'))
const error = ref('')
const options = ref<ExportOptions>({})

async function write(kind: Kind): Promise<void> {
  if (kind === 'photo') {
    const picture = await props.photograph()
    return picture && saveFile(`run-${props.runId}-map.png`, picture)
  }
  // A year's table is longer than a string may be, so it is gathered in pieces.
  const pieces: Blob[] = []
  const baseline = kind === 'report' && run.comparison.data ? run.baseline?.id : undefined
  const { route, tree } = kind === 'report' ? options.value : {}
  const devices = { route: route && { ...route }, tree: tree && forItsPlatform(tree) }
  const inPieces = kind === 'trials' || kind === 'weights'
  const file = await jobs.start('export', 'Writing the file', ({ signal, onProgress }) =>
    call(
      'export.file',
      { runId: props.runId, kind, baseline, ...devices, inPieces },
      {
        signal,
        onProgress({ text, ...progress }) {
          if (text) pieces.push(new Blob([text]))
          onProgress?.(progress)
        }
      }
    )
  )
  saveFile(file.name, new Blob([...pieces, file.text]))
}

async function save(kind: Kind): Promise<void> {
  error.value = ''
  await write(kind).catch((thrown: unknown) => {
    if (!(thrown instanceof CancelledError)) error.value = explainError(thrown)
  })
}
</script>

<template>
  <div class="files stack">
    <ReportPlatform v-if="commands" v-model="options" :run-id :kind="commands" />
    <ul class="plain-list">
      <li v-for="([title, about, icon], kind) in FILES" :key="kind">
        <button type="button" class="card row" @click="save(kind)">
          <component :is="icon" />
          <span>
            <strong>{{ title }}</strong>
            <span class="small muted">{{ about }}</span>
          </span>
        </button>
      </li>
    </ul>
    <JobProgress v-if="job" :job />
    <MessageBox v-if="error" tone="error">{{ error }}</MessageBox>
  </div>
</template>

<style scoped>
.files {
  margin-top: 14px;
}
ul {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 10px;
}
.card {
  gap: 12px;
  width: 100%;
  height: 100%;
  text-align: left;
}
.card:hover {
  border-color: var(--accent);
}
svg {
  color: var(--accent);
}
strong {
  display: block;
  font-weight: 600;
}
</style>
