<script setup lang="ts">
import type { PlanResult } from '@core/model/traffic'
import { formatPercent } from '@core/model/wording'
import { computed } from 'vue'
import { lineStyle } from '../charts/colours'
import LineSwatch from '../charts/LineSwatch.vue'
import PointPlot from '../charts/PointPlot.vue'
import type { Box } from '../charts/saving-axis'
import { drawSteps, type StepPicture } from './step-plot'

/** More markers than this would run together. */
const MOST_MARKED = 50

const props = defineProps<{ result: PlanResult }>()
/** The number of changes that the map shows. */
const made = defineModel<number>({ required: true })

const draw = (box: Box): StepPicture => drawSteps(props.result, box)

const keys = computed(() => {
  const { matrices, optimum, maxUtilisation } = props.result
  const all = {
    plan: matrices > 1 ? 'Mean peak' : 'Peak',
    previousOptimum: matrices > 1 && 'Worst peak',
    static: "Today's routing",
    limit: `Limit ${formatPercent(maxUtilisation)}`,
    clairvoyant: optimum && (optimum.exact ? 'Optimum' : 'Optimum, at least')
  }
  return Object.entries(all).filter(([, label]) => label)
})

function stroke(key: string): Record<string, string | number> {
  const { colour, width, dash } = lineStyle(key)
  return {
    fill: 'none',
    stroke: colour,
    'stroke-width': width + 0.5,
    'stroke-dasharray': dash.join(' ')
  }
}
</script>

<template>
  <PointPlot
    label="Peak against the number of changes"
    x-title="Changes made"
    y-title="Peak"
    :draw
    columns
    @pick="made = $event"
  >
    <template #keys>
      <li v-for="[key, label] in keys" :key><LineSwatch :line-key="key" /> {{ label }}</li>
    </template>
    <template #default="{ picture, box, active }">
      <path
        :d="`M${picture.markers[made].x} ${box.top}V${box.bottom}`"
        stroke="var(--accent)"
        stroke-width="2"
      />
      <path
        v-if="picture.optimum"
        :d="`M${box.left} ${picture.optimum}H${box.right}`"
        v-bind="stroke('clairvoyant')"
      />
      <path
        v-if="picture.limit"
        :d="`M${box.left} ${picture.limit}H${box.right}`"
        v-bind="stroke('limit')"
      />
      <path v-if="result.matrices > 1" :d="picture.worstPath" v-bind="stroke('previousOptimum')" />
      <path :d="picture.meanPath" v-bind="stroke('plan')" />
      <template v-for="({ x, y, safe }, i) in picture.markers" :key="i">
        <path
          v-if="!safe"
          :d="`M${x - 4} ${y - 4}l8 8m0 -8l-8 8`"
          stroke="var(--danger)"
          stroke-width="2"
        />
        <circle
          v-else-if="i === active || picture.markers.length <= MOST_MARKED"
          :cx="x"
          :cy="y"
          :r="i === active ? 5 : 3.5"
          :fill="lineStyle('plan').colour"
        />
      </template>
    </template>
  </PointPlot>
</template>
