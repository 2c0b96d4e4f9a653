<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import FrontierChart from '../charts/FrontierChart.vue'
import QueryResult from '../controls/QueryResult.vue'
import TermTip from '../controls/TermTip.vue'

defineProps<{ result: RunResult }>()
const run = useRun()
const frontier = useQuery('run.frontier', () => run.ofRun, { version: () => run.revision })
</script>

<template>
  <QueryResult v-slot="{ data }" :query="frontier" waiting="Searching for the best schedules">
    <div class="pane">
      <p class="pane-note">
        This shows what more changes would save over the whole log. Each learner is replayed with
        longer and longer
        <TermTip term="Dwell">dwells</TermTip>, and compared with the best schedule in hindsight.
      </p>
      <div class="grow"><FrontierChart :frontier="data" :period="result.period" /></div>
    </div>
  </QueryResult>
</template>
