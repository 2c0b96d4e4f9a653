<script setup lang="ts">
import { useProject } from '@renderer/stores/project'
import { moment } from '@renderer/text/codecs'
import { formatPeriod } from '@renderer/text/figures'
import { computed } from 'vue'
import TextField from '../controls/TextField.vue'

const from = defineModel<number | undefined>('from')
const until = defineModel<number | undefined>('until')
const project = useProject()
const codec = computed(() => moment(project.calendar))
const demandPeriod = computed(() => {
  const { clock, files = [] } = project.network?.demands ?? {}
  const start = Math.min(...files.map(({ earliest }) => earliest))
  const end = Math.max(...files.map(({ latest }) => latest))
  return clock ? { ...project.calendar, start, end } : null
})
</script>

<template>
  <div class="stack tight">
    <div class="fields">
      <TextField
        v-model="from"
        label="Starting"
        :placeholder="project.network?.clock ? 'With the log' : 'With the demands'"
        :codec
      />
      <TextField
        v-model="until"
        label="Until"
        :placeholder="project.network?.clock ? `The log's end` : 'Their end'"
        :codec
      />
    </div>
    <p v-if="project.period" class="small muted">
      The log covers {{ formatPeriod(project.period) }}.
    </p>
    <p v-if="demandPeriod" class="small muted">
      The demands cover {{ formatPeriod(demandPeriod) }}.
    </p>
  </div>
</template>
