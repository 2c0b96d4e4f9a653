<script setup lang="ts">
import { formatPercent } from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import QueryResult from '../controls/QueryResult.vue'
import TermTip from '../controls/TermTip.vue'
import type { Column } from '../controls/VirtualTable.vue'
import ShareTable from './ShareTable.vue'

const LIKELIEST = 50
const COLUMNS: Column[] = [{ title: 'Choice' }, { title: 'Probability', width: 220 }]

const run = useRun()
const mixture = useQuery('run.mixture', () => run.ofTrial && { ...run.ofTrial, limit: LIKELIEST }, {
  steady: ['trial'],
  version: () => run.revision
})
const rows = computed(
  () => mixture.data?.parts.map(({ choice, probability }) => ({ choice, share: probability })) ?? []
)
</script>

<template>
  <QueryResult v-slot="{ data }" :query="mixture" waiting="Working out the mixture">
    <div v-if="rows.length" class="pane">
      <p class="pane-note">
        The learner's <TermTip term="Mixture">mixture</TermTip> in this interval.
        <template v-if="data.rest >= 0.0005">
          Less likely choices make up the other {{ formatPercent(data.rest) }}.
        </template>
      </p>
      <div class="grow">
        <ShareTable label="Mixture" title="In the mixture" :columns="COLUMNS" :rows />
      </div>
    </div>
    <EmptyState v-else title="Nothing could be chosen in this interval">
      Move the time slider to another.
    </EmptyState>
  </QueryResult>
</template>
