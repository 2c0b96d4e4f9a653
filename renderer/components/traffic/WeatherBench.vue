<script setup lang="ts">
import type { Network } from '@core/api'
import { arcsNamed } from '@core/model/lookup'
import { arcsOf, arcsOfLink, linkOf } from '@core/model/topology'
import { formatRate, formatShare, formatTime } from '@core/model/wording'
import { Mountain } from '@lucide/vue'
import { usePlayback } from '@renderer/composables/playback'
import { explainError } from '@renderer/text/errors'
import { computed, ref, useTemplateRef, watch } from 'vue'
import IconButton from '../controls/IconButton.vue'
import MessageBox from '../controls/MessageBox.vue'
import PlaybackBar from '../controls/PlaybackBar.vue'
import { PANEL_CLASSES, type Room } from '../controls/room'
import RoomButtons from '../controls/RoomButtons.vue'
import TabPanes from '../controls/TabPanes.vue'
import { targetOf, type MapTarget } from '../map/types'
import { useScenarioMap } from '../network/scenario-map'
import WorkMap from '../network/WorkMap.vue'
import LinkLoads from './LinkLoads.vue'
import SelectionLoad from './SelectionLoad.vue'
import { byLoad, type ShownWeather } from './weather'

/** The weather map on its slider, above tabs. A page's own `tabs` come first, each with the slot of its name. */
const props = defineProps<{
  network: Network
  weather: ShownWeather
  limit: number
  /** Titles by name. One that is false is left out. */
  tabs: Record<string, string | false | undefined>
  /** The routing is a learner's. */
  learnt?: boolean
}>()
const map = useTemplateRef('map')
const { topology, selected } = useScenarioMap(() => props.network)
const room = ref<Room>('both')
const tab = ref<string>()
/** Of the selected link, the direction whose demands are listed. */
const direction = ref<number>()

const times = computed(() => props.weather.timeline?.times ?? new Float64Array())
const timed = computed(() => props.weather.timeline?.period.timed)
const now = computed(() => props.weather.now.data)
const error = computed(() => props.weather.outline.error ?? props.weather.now.error)
const arcs = computed(() => arcsOf(topology.value))
const playback = usePlayback({
  count: () => times.value.length,
  position: () => props.weather.matrix,
  seek: (matrix) => props.weather.seek(times.value[matrix]),
  busy: () => props.weather.now.loading
})

const allTabs = computed(() =>
  Object.entries({
    ...props.tabs,
    busiest: 'Busiest links',
    selection: selected.value && (selected.value.kind === 'link' ? 'Link' : 'Node')
  }).flatMap(([name, title]) => (title ? { name, title } : []))
)
const shownTab = computed({
  get: () => (allTabs.value.find(({ name }) => name === tab.value) ?? allTabs.value[0]).name,
  set: (name) => (tab.value = name)
})

function select(target: MapTarget | null, arc?: number): void {
  selected.value = target
  const own = target?.kind === 'link' ? arcsOfLink(topology.value, target.index) : []
  direction.value = arc ?? (now.value ? byLoad(own, now.value) : own).at(0)
}

const pick = (arc: number): void => select(targetOf(topology.value, 'link', linkOf(arc)), arc)

/** Clearing the selection goes back to the tab that it was made from. */
let tabBefore: string | undefined
watch(selected, (target) => {
  if (target && tab.value !== 'selection') tabBefore = tab.value
  if (target || tab.value === 'selection') tab.value = target ? 'selection' : tabBefore
})

defineExpose({
  toPng: () => map.value?.toPng(),
  /** Selects a link direction by its name. */
  showLink: (name: string) => pick(arcsNamed(topology.value, name)[0])
})
</script>

<template>
  <div class="grow pane" :class="{ folded: room === 'panel' }">
    <WorkMap
      ref="map"
      :selected
      :topology
      :edits="weather.edits"
      :time="timed ? (now?.time ?? times[weather.matrix]) : undefined"
      :load="{ utilisation: now?.utilisation, limit }"
      :measures="[]"
      @update:selected="select"
    >
      <slot name="shown" />
      <span v-if="!now && !error" class="map-chip waiting" role="status">Routing the demands…</span>
      <span v-if="now?.cutOffTraffic" class="map-chip tone-error" role="status">
        Cut off: {{ formatRate(now.cutOffTraffic) }},
        {{ formatShare(now.cutOffTraffic / now.traffic) }} of all traffic
      </span>
    </WorkMap>
  </div>
  <MessageBox v-if="error" tone="error" class="banner">{{ explainError(error) }}</MessageBox>
  <PlaybackBar
    v-if="weather.timeline && times.length > 1"
    :playback
    :when="formatTime(times[weather.matrix], weather.timeline.period)"
    :aria-busy="weather.now.loading"
  >
    <template #after>
      <IconButton
        label="Go to the worst peak"
        :icon="Mountain"
        @click="playback.goTo(weather.worst)"
      />
    </template>
  </PlaybackBar>
  <div :class="PANEL_CLASSES[room]">
    <TabPanes
      v-model="shownTab"
      label="Load"
      :tabs="allTabs"
      :folded="room === 'map'"
      @open="room = 'both'"
    >
      <template #tools><RoomButtons v-model="room" /></template>
      <template v-for="(_, name) in tabs" :key="name" #[name]><slot :name /></template>
      <template #busiest>
        <LinkLoads
          v-if="now"
          label="Busiest links"
          :topology
          :arcs
          :weather="now"
          :limit
          @pick="pick"
        />
      </template>
      <template #selection>
        <SelectionLoad
          v-if="selected && now"
          :topology
          :target="selected"
          :arc="direction"
          :weather
          :now
          :limit
          :learnt
          @pick="pick"
          @close="select(null)"
        />
      </template>
    </TabPanes>
  </div>
</template>
