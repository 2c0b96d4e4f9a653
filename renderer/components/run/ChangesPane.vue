<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatCount, formatNumber, formatTime } from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import QueryResult from '../controls/QueryResult.vue'
import VirtualTable from '../controls/VirtualTable.vue'
import ChoiceName from './ChoiceName.vue'
import NothingDrawn from './NothingDrawn.vue'

/** Characters for a choice, which has a line to itself. */
const ROOM = 120

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const trials = computed(() => Array.from(run.changes))
/** The change that brought in the choice now on the map, or else the first. */
const current = computed(() => {
  const later = run.changes.findIndex((trial) => trial > run.trial)
  return Math.max(0, (later < 0 ? run.changes.length : later) - 1)
})
const explanation = useQuery(
  'run.explain',
  () =>
    run.ofLearner && run.changes.length
      ? { ...run.ofLearner, trial: run.changes[current.value] }
      : null,
  { steady: ['trial'], version: () => run.revision }
)

const roles =
  props.result.problem === 'split'
    ? { taken: 'More traffic', left: 'Less traffic' }
    : { taken: 'Taken up', left: 'Dropped' }

const figure = (value: number | null): string =>
  value === Infinity
    ? 'down'
    : value === null
      ? 'not known'
      : formatNumber(value, props.result.period.unit)

function movement({ then, now }: { then: number | null; now: number | null }): string {
  const rise = (now ?? NaN) - (then ?? NaN)
  return Number.isFinite(rise) ? (rise > 0 ? '+' : '') + figure(rise) : formatNumber(null)
}
</script>

<template>
  <NothingDrawn v-if="result.draws === 'none'" />
  <EmptyState v-else-if="result.learners[run.learner].changes === 0" title="No changes">
    {{ result.learners[run.learner].label }} made no change in the whole log.
  </EmptyState>
  <div v-else class="changes">
    <VirtualTable
      v-slot="{ row }"
      class="list"
      label="Changes"
      :columns="[{ title: formatCount(trials.length, 'change') }]"
      :rows="trials"
      :current
    >
      <td>
        <button class="link" @click="run.seek(row)">
          {{ formatTime(run.times[row], result.period) }}
        </button>
      </td>
    </VirtualTable>
    <section class="grow scrolls" tabindex="0" aria-label="Why it changed">
      <QueryResult v-slot="{ data }" :query="explanation" waiting="Looking for the cause">
        <div class="stack tight padded">
          <p>
            <span v-if="data.forced" class="badge tone-warning">Forced</span>
            {{ data.summary }}
          </p>
          <p class="small muted">
            Before: <ChoiceName :choice="data.before" :room="ROOM" /><br />After:
            <ChoiceName :choice="data.after" :room="ROOM" />
          </p>
        </div>
        <table aria-label="Links that moved">
          <thead>
            <tr>
              <th>Link</th>
              <th>In this change</th>
              <th class="number">Before</th>
              <th class="number">Now</th>
              <th class="number">Moved</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="link in data.links" :key="link.arc">
              <th scope="row">{{ link.label }}</th>
              <td>{{ roles[link.role] }}</td>
              <td class="number">{{ figure(link.then) }}</td>
              <td class="number">{{ figure(link.now) }}</td>
              <td class="number">{{ movement(link) }}</td>
            </tr>
          </tbody>
        </table>
      </QueryResult>
    </section>
  </div>
</template>

<style scoped>
.changes {
  display: flex;
  height: 100%;
}
.list {
  flex: 0 0 180px;
  border-right: 1px solid var(--border);
  white-space: nowrap;
}
</style>
