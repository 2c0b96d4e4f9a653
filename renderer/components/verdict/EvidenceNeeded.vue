<script setup lang="ts">
import { linkLabel } from '@core/model/link-labels'
import type { RunResult } from '@core/model/results'
import type { Topology } from '@core/model/topology'
import { formatCount, formatDuration, formatList } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'

const MOST_LISTED = 30

const props = defineProps<{ result: RunResult; topology: Topology }>()
const run = useRun()
const probes = computed(() => {
  const wanted = new Set(props.result.verdict.probe)
  const { topology } = props
  return topology.links.flatMap(({ id }, link) => (wanted.has(id) ? linkLabel(topology, link) : []))
})
</script>

<template>
  <dl v-if="probes.length || result.verdict.moreLog" class="stack tight">
    <div v-if="result.verdict.moreLog">
      <dt class="small muted">More log needed</dt>
      <dd>
        <strong>About {{ formatDuration(result.verdict.moreLog, result.period.clock) }}</strong>
      </dd>
    </div>
    <div v-if="probes.length">
      <dt class="small muted">{{ formatCount(probes.length, 'link') }} to probe</dt>
      <dd>
        <strong>{{ formatList(probes, MOST_LISTED) }}</strong>
      </dd>
      <dd>
        <button class="link small" @click="run.open('verdict')">Show them on the map</button>
      </dd>
    </div>
  </dl>
</template>
