<script setup lang="ts" generic="Drawn extends Picture">
import { useElementSize } from '@vueuse/core'
import { computed, ref, useTemplateRef } from 'vue'
import PictureTip from './PictureTip.vue'
import type { Box, Picture } from './saving-axis'

// Axes whose points the pointer and the arrow keys read. The slot draws on them.
const props = defineProps<{
  label: string
  xTitle: string
  yTitle?: string
  draw: (box: Box) => Drawn
  /** The pointer picks the nearest point across, at any height. */
  columns?: boolean
}>()
/** A click or Enter on the marker of this index. */
const emit = defineEmits<{ pick: [marker: number] }>()

/** How near, in pixels, the pointer must come to a marker. */
const REACH = 24

const plot = useTemplateRef<HTMLElement>('plot')
const { width, height } = useElementSize(plot)
const box = computed(() => ({
  left: 64,
  right: Math.max(120, width.value - 24),
  top: 10,
  bottom: Math.max(50, height.value - 38)
}))
const picture = computed(() => props.draw(box.value))

const active = ref(-1)
const tip = computed(() => {
  const marker = picture.value.markers[active.value]
  if (!marker || !plot.value) return null
  const { x, y } = plot.value.getBoundingClientRect()
  return { marker, at: { x: x + marker.x, y: y + marker.y } }
})

function point({ clientX, clientY }: MouseEvent): void {
  const { x: left = 0, y: top = 0 } = plot.value?.getBoundingClientRect() ?? {}
  const away = picture.value.markers.map(({ x, y }) =>
    Math.hypot(left + x - clientX, props.columns ? 0 : top + y - clientY)
  )
  active.value = away.lastIndexOf(Math.min(props.columns ? Infinity : REACH, ...away))
}

function pick(): void {
  if (active.value >= 0) emit('pick', active.value)
}

function step(by: number): void {
  active.value = Math.max(0, Math.min(picture.value.markers.length - 1, active.value + by))
}
</script>

<template>
  <div class="point-plot">
    <ul class="keys">
      <slot name="keys" />
    </ul>
    <div
      ref="plot"
      class="plot"
      role="application"
      tabindex="0"
      :aria-label="`${label}. Left and right arrows read the points.`"
      @mousemove="point"
      @mouseleave="active = -1"
      @click="pick"
      @keydown.enter="pick"
      @blur="active = -1"
      @keydown.left.stop.prevent="step(-1)"
      @keydown.right.stop.prevent="step(1)"
    >
      <svg aria-hidden="true">
        <g v-for="{ at, text } in picture.yTicks" :key="at">
          <path class="grid" :d="`M${box.left} ${at}H${box.right}`" />
          <text :x="box.left - 9" :y="at + 4" text-anchor="end">{{ text }}</text>
        </g>
        <g v-for="{ at, text } in picture.xTicks" :key="at">
          <path v-if="!columns" class="grid" :d="`M${at} ${box.top}V${box.bottom}`" />
          <text :x="at" :y="box.bottom + 17" text-anchor="middle">{{ text }}</text>
        </g>
        <text :x="(box.left + box.right) / 2" :y="box.bottom + 33" text-anchor="middle">
          {{ xTitle }}
        </text>
        <text
          :transform="`translate(13 ${(box.top + box.bottom) / 2}) rotate(-90)`"
          text-anchor="middle"
        >
          {{ yTitle ?? 'Saving' }}
        </text>
        <path class="zero" :d="`M${box.left} ${picture.zero}H${box.right}`" />
        <slot :picture :box :active />
      </svg>
    </div>
    <p class="visually-hidden" aria-live="polite">
      {{ tip && `${tip.marker.title}. ${tip.marker.text}` }}
    </p>
    <PictureTip v-if="tip" :at="tip.at" :title="tip.marker.title">{{ tip.marker.text }}</PictureTip>
  </div>
</template>

<style scoped>
.point-plot {
  position: relative;
  display: flex;
  flex-direction: column;
  width: 100%;
  height: 100%;
  padding: 0 10px 6px;
  font-size: 11.5px;
}
.keys {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 12px;
  margin: 0;
  padding: 4px 6px;
  list-style: none;
}
.keys :deep(li) {
  display: flex;
  gap: 4px;
  align-items: center;
}
.plot {
  position: relative;
  flex: 1;
  min-height: 110px;
  outline-offset: -2px;
}
.plot svg {
  position: absolute;
  width: 100%;
  height: 100%;
}
.plot :deep(text) {
  fill: var(--text-muted);
  font-size: 11px;
}
.grid {
  stroke: var(--border);
  shape-rendering: crispEdges;
}
.zero {
  stroke: var(--text);
  stroke-dasharray: 4 3;
}
</style>
