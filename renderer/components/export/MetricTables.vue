<script setup lang="ts">
import { linksOfMove, MOVE_COLUMNS, movedTitle } from '@core/formats/exports/change-text'
import type { MetricEffects, MetricPolicyOptions } from '@core/model/deployment'
import { formatCount } from '@core/model/wording'
import { textUpTo } from '@renderer/text/codecs'
import { computed, reactive, watchEffect } from 'vue'
import TextField from '../controls/TextField.vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'

const CHANGE_COLUMNS: Column[] = [
  { title: 'Router' },
  { title: 'Towards' },
  { title: 'Interface', width: 200 },
  { title: 'Metric', width: 80, number: true },
  { title: 'New', width: 80, number: true }
]
const PAIR_COLUMNS: Column[] = ['Pair', ...MOVE_COLUMNS].map((title) => ({ title }))
const HEIGHTS = { head: 34, change: 40, pair: 32 }
const MOST_ROWS_IN_VIEW = 5

const props = defineProps<{ change: MetricEffects }>()
const names = defineModel<MetricPolicyOptions['interfaces']>()
const metrics = computed(() => props.change.metrics ?? [])
const moved = computed(() => props.change.moved ?? [])

/** The links whose interface the topology does not name. Each keeps its field once it is filled. */
const unnamed = reactive(new Set(Object.keys(names.value ?? {})))
watchEffect(() => metrics.value.forEach((one) => one.interface === null && unnamed.add(one.link)))

function rename(link: string, name?: string): void {
  const others = Object.entries(names.value ?? {}).filter(([other]) => other !== link)
  names.value = Object.fromEntries(name ? [...others, [link, name]] : others)
}

const sized = (rows: number, height: number): { height: string } => ({
  height: `${HEIGHTS.head + Math.min(rows, MOST_ROWS_IN_VIEW) * height}px`
})
</script>

<template>
  <template v-if="metrics.length">
    <h3>{{ formatCount(metrics.length, 'metric change') }}, in order</h3>
    <div class="framed" :style="sized(metrics.length, HEIGHTS.change)">
      <VirtualTable
        v-slot="{ row }"
        label="Metric changes"
        :columns="CHANGE_COLUMNS"
        :rows="metrics"
        :row-height="HEIGHTS.change"
      >
        <td class="clipped" :title="row.device">{{ row.device }}</td>
        <td class="clipped" :title="`${row.neighbour}, by ${row.link}`">{{ row.neighbour }}</td>
        <td v-if="unnamed.has(row.link)" class="entry">
          <TextField
            :key="row.link"
            :model-value="names?.[row.link]"
            :label="`Interface of ${row.device} on ${row.link}`"
            :placeholder="row.address ? `Name of ${row.address}` : `Name on ${row.link}`"
            :codec="textUpTo(200)"
            bare
            lazy
            @update:model-value="rename(row.link, $event)"
          />
        </td>
        <td v-else class="clipped" :title="row.address ?? undefined">{{ row.interface }}</td>
        <td class="number">{{ row.before }}</td>
        <td class="number">{{ row.after }}</td>
      </VirtualTable>
    </div>
    <p v-if="moved.length === 0" class="muted">No other pair of routers moves.</p>
    <template v-else>
      <h3>{{ movedTitle(change) }}</h3>
      <div class="framed" :style="sized(moved.length, HEIGHTS.pair)">
        <VirtualTable
          v-slot="{ row }"
          label="Pairs that move"
          :columns="PAIR_COLUMNS"
          :rows="moved"
        >
          <td
            v-for="(text, i) in [`${row.from} → ${row.to}`, ...linksOfMove(row, Infinity)]"
            :key="i"
            class="clipped"
            :title="text"
          >
            {{ text }}
          </td>
        </VirtualTable>
      </div>
    </template>
  </template>
</template>

<style scoped>
.framed {
  flex: none;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.entry {
  padding-block: 0;
}
</style>
