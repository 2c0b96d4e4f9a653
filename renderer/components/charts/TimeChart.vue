<script setup lang="ts">
import { useResizeObserver, useTimeout } from '@vueuse/core'
import uPlot from 'uplot'
import { computed, onBeforeUnmount, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { Chart } from '@core/model/results'
import { formatNumber, formatPercent, formatTime } from '@core/model/wording'
import type { Calendar } from './axes'
import ChartLegend from './ChartLegend.vue'
import LineSwatch from './LineSwatch.vue'
import { usePalette } from './palette'
import PictureTip from './PictureTip.vue'
import {
  columnsOf,
  indexUnder,
  nearestIndex,
  reachesBeyond,
  scaledSpan,
  type TimeSpan
} from './series'
import { bandsOf, inDrawingOrder, pensOf, plotOptions } from './time-plot'

const {
  chart,
  period,
  label,
  unit = '',
  cursor = null,
  window: shaded = null,
  stacked = false,
  hiddenAtFirst = []
} = defineProps<{
  chart: Chart
  period: Calendar
  label: string
  unit?: string
  /** A time. */
  cursor?: number | null
  /** Shaded: where a scenario applies. */
  window?: TimeSpan | null
  /** For shares that sum to 1. */
  stacked?: boolean
  /** The keys of lines that the legend must be asked for. */
  hiddenAtFirst?: string[]
}>()
const emit = defineEmits<{ seek: [time: number]; zoom: [span: TimeSpan | null] }>()

const host = useTemplateRef('host')
const palette = usePalette()
const hidden = ref(new Set(hiddenAtFirst))
const zoomed = shallowRef<TimeSpan | null>(null)
/** In client pixels. */
const pointer = shallowRef<{ x: number; y: number } | null>(null)
/** The times on view, and the element that spans them. */
const view = shallowRef<(TimeSpan & { area: HTMLElement }) | null>(null)
/** The plot is built in a task of its own, after the one that brings its data. */
const due = useTimeout(0)
let plot: uPlot | undefined

const lastIndex = computed(() => chart.times.length - 1)
const cursorIndex = computed(() => Math.max(0, nearestIndex(chart.times, cursor ?? -Infinity)))

function percentAcross(time: number): number {
  const { from, until } = view.value ?? { from: 0, until: 1 }
  return (100 * (time - from)) / (until - from)
}

const shade = computed(() => {
  if (!shaded) return null
  const left = Math.max(0, percentAcross(shaded.from))
  const right = Math.min(100, percentAcross(shaded.until))
  return left <= right ? { left: `${left}%`, width: `${right - left}%` } : null
})

function leftOf(time: number | null): string | null {
  const left = time === null ? -1 : percentAcross(time)
  return left >= 0 && left <= 100 ? `${left}%` : null
}

const cursorLeft = computed(() => leftOf(cursor))

/** The interval at a point of the screen, which the tip names and a click selects; -1 if none. */
function indexAt({ x, y }: { x: number; y: number }): number {
  const drawn = plot
  if (!view.value || !drawn) return -1
  const corner = view.value.area.getBoundingClientRect()
  const lines = stacked ? [] : chart.lines.filter(({ key }) => !hidden.value.has(key))
  const axes = {
    timeAt: (across: number) => drawn.posToVal(across, 'x'),
    xOf: (time: number) => drawn.valToPos(time, 'x'),
    yOf: (value: number) => drawn.valToPos(value, 'y')
  }
  return indexUnder({ times: chart.times, lines }, axes, x - corner.x, y - corner.y)
}

const hoverIndex = computed(() => (pointer.value ? indexAt(pointer.value) : -1))
const hoverLeft = computed(() => leftOf(chart.times[hoverIndex.value] ?? null))
const hovered = computed(() =>
  chart.lines.flatMap(({ key, label, values }, index) => {
    const value = values[hoverIndex.value]
    if (hidden.value.has(key) || (stacked && !(value >= 0.005))) return []
    return { key, label, index, text: stacked ? formatPercent(value) : formatNumber(value, unit) }
  })
)

function zoom(span: TimeSpan | null): void {
  zoomed.value = span
  fill()
  emit('zoom', span)
}

/** The view ends on intervals, so that none beyond its edges is the nearest to the pointer. */
function zoomIn(span: TimeSpan): void {
  const [from, until] = [span.from, span.until].map(
    (time) => chart.times[nearestIndex(chart.times, time)]
  )
  if (until > from) zoom({ from, until })
}

function onSelect(source: uPlot): void {
  const { left, width } = source.select
  source.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false)
  zoomIn({ from: source.posToVal(left, 'x'), until: source.posToVal(left + width, 'x') })
}

function onScale({ scales: { x }, over }: uPlot): void {
  view.value = x.min == null || x.max == null ? null : { from: x.min, until: x.max, area: over }
}

function seekClicked(click: MouseEvent): void {
  const index = indexAt(click)
  if (index >= 0) emit('seek', chart.times[index])
}

function onKey(event: KeyboardEvent): void {
  if (!view.value || event.ctrlKey || event.metaKey || event.altKey) return
  const page = Math.ceil(chart.times.length / 10)
  const moves = { ArrowLeft: -1, ArrowRight: 1, PageDown: -page, PageUp: page }
  const move = new Map(Object.entries({ ...moves, Home: -Infinity, End: Infinity })).get(event.key)
  if (move) {
    emit('seek', chart.times[Math.max(0, Math.min(lastIndex.value, cursorIndex.value + move))])
  } else if (event.key === '+' || event.key === '=') {
    zoomIn(scaledSpan(view.value, chart.times[cursorIndex.value], 0.5))
  } else if (event.key === '-' || event.key === '0') zoom(null)
  else return
  event.preventDefault()
  event.stopPropagation()
}

function fill(): void {
  if (!plot) return
  plot.delBand(null)
  const columns = columnsOf(chart.lines, hidden.value, stacked)
  if (stacked) for (const band of bandsOf(chart.lines, hidden.value)) plot.addBand(band)
  else
    for (const [i, pen] of inDrawingOrder(pensOf(chart.lines, columns), stacked).entries())
      Object.assign(plot.series[i + 1], pen)
  plot.setData([chart.times, ...inDrawingOrder(columns, stacked)])
  if (zoomed.value) plot.setScale('x', { min: zoomed.value.from, max: zoomed.value.until })
}

const room = (): { width: number; height: number } => ({
  width: host.value?.clientWidth ?? 0,
  height: host.value?.clientHeight ?? 0
})

function build(): void {
  plot?.destroy()
  view.value = pointer.value = null
  if (!due.value || !host.value) return
  const design = { lines: chart.lines, calendar: period, unit, stacked, palette: palette.value }
  const hooks = { setSelect: [onSelect], setScale: [onScale] }
  plot = new uPlot({ ...plotOptions(design), ...room(), hooks }, undefined, host.value)
  plot.over.addEventListener('mousemove', ({ x, y }) => (pointer.value = { x, y }))
  plot.over.addEventListener('mouseleave', () => (pointer.value = null))
  plot.over.addEventListener('click', seekClicked)
  plot.over.addEventListener('dblclick', () => zoom(null))
  fill()
}

const designKey = (): string =>
  JSON.stringify([chart.lines.map(({ key }) => key), period.clock, period.timeZone, unit, stacked])

watch(
  () => chart.times,
  (times) => {
    if (zoomed.value && reachesBeyond(times, zoomed.value)) zoomed.value = null
  }
)
watch(
  [() => due.value && host.value, palette, designKey, () => chart, hidden],
  (now, before) => (now.slice(0, 3).every((part, i) => part === before[i]) ? fill() : build()),
  { flush: 'post' }
)
useResizeObserver(host, () => {
  const { width, height } = room()
  if (plot && (width !== plot.width || height !== plot.height)) plot.setSize({ width, height })
})
onBeforeUnmount(() => plot?.destroy())
</script>

<template>
  <div class="time-chart" role="group" :aria-label="label">
    <ChartLegend v-model="hidden" :lines="chart.lines" :stacked="stacked">
      <span class="tools"><slot /></span>
      <button v-if="zoomed" type="button" class="whole" @click="zoom(null)">Show all</button>
      <span v-else class="hint">Drag to zoom</span>
      <span class="hint">{{ period.clock === 'step' ? 'Steps' : period.timeZone }}</span>
    </ChartLegend>
    <div
      class="plot"
      role="slider"
      tabindex="0"
      :aria-label="`${label}: time. Plus zooms in, minus shows all.`"
      aria-valuemin="0"
      :aria-valuemax="Math.max(0, lastIndex)"
      :aria-valuenow="cursorIndex"
      :aria-valuetext="cursor === null ? undefined : formatTime(cursor, period)"
      @keydown="onKey"
    >
      <div ref="host" class="host" />
      <p v-if="lastIndex < 0 || chart.lines.length === 0" class="empty">Nothing to draw here.</p>
    </div>
    <Teleport v-if="view" :to="view.area">
      <div v-if="shade" class="shade" :style="shade" />
      <div v-if="hoverLeft" class="pointed" :style="{ left: hoverLeft }" />
      <div v-if="cursorLeft" class="now" :style="{ left: cursorLeft }" />
    </Teleport>
    <PictureTip
      v-if="pointer && hoverIndex >= 0"
      :at="pointer"
      :title="formatTime(chart.times[hoverIndex], period)"
    >
      <div v-for="line in hovered" :key="line.key" class="value">
        <LineSwatch :line-key="line.key" :index="line.index" :band="stacked" />
        <span>{{ line.label }}</span>
        <b>{{ line.text }}</b>
      </div>
    </PictureTip>
  </div>
</template>

<style scoped>
.time-chart {
  display: flex;
  flex-direction: column;
  width: 100%;
  min-width: 0;
  height: 100%;
}
.tools:empty {
  display: none;
}
.tools :deep(select) {
  min-height: 24px;
  padding-block: 0;
}
.plot {
  position: relative;
  flex: 1;
  min-height: 90px;
  outline-offset: -2px;
}
.host {
  position: absolute;
  inset: 0;
  overflow: hidden;
}
.host :deep(.u-over) {
  cursor: crosshair;
}
.host :deep(.u-select) {
  background: var(--accent);
  opacity: 0.18;
}
.shade,
.pointed,
.now {
  position: absolute;
  top: 0;
  bottom: 0;
  pointer-events: none;
}
.shade {
  border-inline: 1px dashed var(--warning);
  background: color-mix(in srgb, var(--warning) 13%, transparent);
}
.pointed {
  border-left: 1px dashed var(--border-strong);
}
.now {
  width: 2px;
  margin-left: -1px;
  background: var(--accent);
}
.empty {
  position: absolute;
  inset: 0;
  display: grid;
  place-content: center;
  margin: 0;
}
.hint,
.empty {
  color: var(--text-muted);
}
.whole {
  padding: 0;
  border: 0;
  background: none;
  color: var(--accent);
  font: inherit;
  text-decoration: underline;
  cursor: pointer;
}
.value {
  display: grid;
  grid-template-columns: auto 1fr auto;
  gap: 8px;
  align-items: center;
}
</style>
