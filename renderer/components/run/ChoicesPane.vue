<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatCount, formatNumber, formatTime } from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { computed, ref, watch } from 'vue'
import QueryResult from '../controls/QueryResult.vue'
import type { Column } from '../controls/VirtualTable.vue'
import { planOfChoice } from '../verdict/plans'
import NothingDrawn from './NothingDrawn.vue'
import ShareTable from './ShareTable.vue'

const PAGE = 200
const COLUMNS: Column[] = [
  { title: 'Choice' },
  { title: 'Share of the time', width: 140 },
  { title: 'Intervals', term: 'Interval', number: true, width: 74 },
  { title: 'First chosen', number: true, width: 140 }
]

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const offset = ref(0)
watch(
  () => run.learner,
  () => (offset.value = 0)
)
const choices = useQuery(
  'run.choices',
  () => run.ofLearner && { ...run.ofLearner, offset: offset.value, limit: PAGE },
  { version: () => run.revision }
)
const rows = computed(
  () =>
    choices.data?.choices.map(({ choice, trials }) => ({
      choice,
      share: trials / props.result.trials
    })) ?? []
)
</script>

<template>
  <NothingDrawn v-if="result.draws === 'none'" />
  <QueryResult v-else v-slot="{ data }" :query="choices" waiting="Counting the choices">
    <div class="pane">
      <div class="pane-note row" data-repeats>
        <p class="grow">
          {{ result.learners[run.learner].label }} deployed
          {{ formatCount(data.total, 'distinct choice') }} over the whole log.
        </p>
        <button v-if="offset > 0" class="link" @click="offset -= PAGE">More frequent</button>
        <button v-if="offset + PAGE < data.total" class="link" @click="offset += PAGE">
          Less frequent
        </button>
        <button
          class="link"
          @click="run.preview = planOfChoice('Best fixed', result.bestFixed.choice)"
        >
          Show the best fixed choice
        </button>
      </div>
      <div class="grow">
        <ShareTable v-slot="{ index }" label="Choices" title="Chosen" :columns="COLUMNS" :rows>
          <td class="number">{{ formatNumber(data.choices[index].trials) }}</td>
          <td class="number">
            <button class="link" @click="run.seek(data.choices[index].firstTrial)">
              {{ formatTime(run.times[data.choices[index].firstTrial], result.period) }}
            </button>
          </td>
        </ShareTable>
      </div>
    </div>
  </QueryResult>
</template>
