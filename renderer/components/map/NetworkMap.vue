<script setup lang="ts">
import { Focus, Maximize, Minus, Plus, Undo2 } from '@lucide/vue'
import type { EventObject } from 'cytoscape'
import { computed, shallowRef, toRaw, useId, useTemplateRef, watch } from 'vue'
import { PROBLEMS } from '@core/model/problems'
import { formatCount } from '@core/model/wording'
import { usePalette } from '../charts/palette'
import PictureTip from '../charts/PictureTip.vue'
import { describeTarget } from './describe'
import { KEY_HELP, keyHandler, ZOOM_STEP } from './keyboard'
import { looksOf, withFocus } from './looks'
import MapLegend from './MapLegend.vue'
import MapSearch from './MapSearch.vue'
import type { Layers, Scene } from './scene'
import { snapshot } from './snapshot'
import { legendOf } from './strokes'
import { targetOf, type MapState, type MapTarget, type Point, type Positions } from './types'
import { useScene } from './use-scene'

const props = defineProps<MapState & { positions?: Positions }>()
const emit = defineEmits<{
  select: [target: MapTarget | null]
  /** `at` is in client pixels. */
  menu: [target: MapTarget, at: Point]
  /** All the nodes that the user has moved. */
  place: [positions: Positions]
}>()

const [land, arrows, labels] = ['land', 'arrows', 'labels'].map((name) =>
  useTemplateRef<HTMLCanvasElement>(name)
)
const root = useTemplateRef('root')
const graph = useTemplateRef('graph')
const stage = useTemplateRef('stage')
const finder = useTemplateRef('finder')
const helpId = useId()
const palette = usePalette()

const topology = computed(() => toRaw(props.topology))
const state = computed((): MapState => ({ ...props, topology: topology.value }))
const looks = computed(() => looksOf(state.value))
const legend = computed(() => legendOf(state.value, looks.value))
const focus = shallowRef<MapTarget | null>(null)
const hover = shallowRef<{ target: MapTarget; at: Point } | null>(null)
const moved = shallowRef(props.positions ?? {})

watch(
  () => props.positions,
  (positions = {}) => (moved.value = positions)
)
watch(topology, () => (focus.value = hover.value = null))

const layers = computed((): Layers | null => {
  if (!land.value || !arrows.value || !graph.value || !labels.value) return null
  const covers = (): Iterable<Element> =>
    root.value?.querySelectorAll('.tools > *, .map-legend') ?? []
  return {
    land: land.value,
    arrows: arrows.value,
    graph: graph.value,
    labels: labels.value,
    covers
  }
})

const { scene, placement, settled } = useScene({
  layers: () => layers.value,
  topology: () => topology.value,
  added: () =>
    topology.value.links.flatMap(({ id }, link) => (props.changes?.get(link)?.added ? id : [])),
  positions: () => moved.value,
  looks: computed(() => withFocus(looks.value, focus.value)),
  palette
})

function inClient({ x, y }: Point): Point {
  const corner = stage.value?.getBoundingClientRect() ?? { x: 0, y: 0 }
  return { x: corner.x + x, y: corner.y + y }
}

const clientPointOf = (target: MapTarget): Point =>
  inClient(scene.value?.pointOf(target) ?? { x: 0, y: 0 })

const tip = computed(() => {
  const target = hover.value?.target ?? focus.value
  if (!target || !placement.value) return null
  const guessed = target.kind === 'node' && placement.value.guessed?.[target.index] === 1
  const lines = describeTarget(state.value, target, guessed)
  return { title: target.id, lines, at: hover.value?.at ?? clientPointOf(target) }
})

function place(positions: Positions): void {
  emit('place', (moved.value = positions))
}

function listenTo(shown: Scene): void {
  const on = (events: string, act: (target: MapTarget | null, at: Point) => void): void => {
    shown.cy.on(events, ({ target, cy, renderedPosition = { x: 0, y: 0 } }: EventObject) => {
      if (!placement.value) return
      const kind = target === cy ? null : target.isNode() ? 'node' : 'link'
      act(kind && targetOf(topology.value, kind, target.data('index')), inClient(renderedPosition))
    })
  }
  // The tip follows its target, which moves when a panel opens beneath the map.
  shown.cy.on('viewport', () => (focus.value &&= { ...focus.value }))
  on('tap', (target) => emit('select', target))
  on('cxttap', (target, at) => target && emit('menu', target, at))
  on('mouseover', (target, at) => (hover.value = target && { target, at }))
  on('mouseout', () => (hover.value = null))
  on('tapstart cxttapstart scrollzoom', () => (focus.value = hover.value = null))
  on('dragfree', (node) => {
    if (!node) return
    const all = [...Object.entries(moved.value), [node.id, shown.points[node.index]] as const]
    place(Object.fromEntries(all.map(([id, { x, y }]) => [id, { x, y }])))
  })
}
watch(scene, (shown) => shown && listenTo(shown))

function onWheel({ deltaY, deltaMode, ctrlKey, clientX, clientY }: WheelEvent): void {
  const corner = inClient({ x: 0, y: 0 })
  // A pinch arrives as a wheel with Control held, and in finer steps.
  const turn = Math.max(-0.6, Math.min(0.6, deltaY * (deltaMode ? 0.05 : ctrlKey ? 0.01 : 0.002)))
  focus.value = hover.value = null
  scene.value?.zoomBy(Math.exp(-turn), { x: clientX - corner.x, y: clientY - corner.y })
}

const handleKey = keyHandler(focus, {
  start() {
    const wanted = props.selected?.kind === 'node' ? props.selected.id : props.marks?.from
    return Math.max(
      0,
      topology.value.nodes.findIndex(({ id }) => id === wanted)
    )
  },
  select: (target) => emit('select', target),
  menu: (target) => emit('menu', target, clientPointOf(target))
})

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || !scene.value) return
  if (!placement.value?.points.length || !handleKey(event, scene.value, topology.value)) return
  hover.value = null
  event.preventDefault()
  event.stopPropagation()
}

function goTo(target: MapTarget): void {
  stage.value?.focus()
  if (placement.value) scene.value?.zoomTo((focus.value = target))
  emit('select', target)
}

const frameLabel = computed(() =>
  props.chosen || props.today || props.flows?.length
    ? `Frame the ${PROBLEMS[props.problem ?? 'path'].noun}`
    : 'Frame the edits'
)
const tools = computed(() => [
  { label: 'Zoom in', icon: Plus, act: () => scene.value?.zoomBy(ZOOM_STEP) },
  { label: 'Zoom out', icon: Minus, act: () => scene.value?.zoomBy(1 / ZOOM_STEP) },
  { label: 'Fit the whole network', icon: Maximize, act: () => scene.value?.fit() },
  ...(looks.value.subject.length
    ? [{ label: frameLabel.value, icon: Focus, act: () => scene.value?.frameSubject() }]
    : []),
  ...(Object.keys(moved.value).length
    ? [{ label: 'Put moved nodes back', icon: Undo2, act: () => place({}) }]
    : [])
])

async function toPng(): Promise<Blob> {
  if (!scene.value) throw new Error('The map is not on view')
  return snapshot(scene.value, legend.value, palette.value)
}

defineExpose({ focusSearch: (): void => finder.value?.focus(), toPng })
</script>

<template>
  <div ref="root" class="network-map" :data-settled="settled">
    <div
      ref="stage"
      class="stage"
      :class="{ pointing: hover }"
      role="application"
      tabindex="0"
      :aria-label="`Map of ${formatCount(topology.nodes.length, 'node')} and ${formatCount(topology.links.length, 'link')}`"
      :aria-describedby="helpId"
      @keydown="onKey"
      @wheel.prevent="onWheel"
      @blur="focus = null"
      @mouseleave="hover = null"
      @contextmenu.prevent
    >
      <canvas ref="land" class="layer" />
      <canvas ref="arrows" class="layer" />
      <div ref="graph" class="layer graph" />
      <canvas ref="labels" class="layer" />
    </div>
    <p :id="helpId" class="help map-note" :class="{ wanted: !focus }">{{ KEY_HELP }}</p>
    <p v-if="!placement" class="waiting muted" role="status">Laying out the map…</p>
    <div class="tools">
      <MapSearch ref="finder" :topology="topology" @found="goTo" />
      <button
        v-for="{ label, icon, act } in tools"
        :key="label"
        type="button"
        class="button icon"
        data-repeats
        :aria-label="label"
        :title="label"
        @click="act"
      >
        <component :is="icon" />
      </button>
      <div class="corner"><slot /></div>
    </div>
    <MapLegend :entries="legend" />
    <p class="visually-hidden" aria-live="polite">
      {{ focus && tip && [tip.title, ...tip.lines].join('. ') }}
    </p>
    <PictureTip v-if="tip" :at="tip.at" :title="tip.title">
      <span v-for="(line, i) in tip.lines" :key="i">{{ line }}</span>
    </PictureTip>
  </div>
</template>

<style scoped src="./network-map.css"></style>
