<script setup lang="ts">
import { arcsOf, headOf, tailOf, type Topology } from '@core/model/topology'
import type { Weather } from '@core/model/traffic'
import { formatRate } from '@core/model/wording'
import { ChevronDown, X } from '@lucide/vue'
import { cableOf, describeEnds } from '@renderer/text/names'
import { computed } from 'vue'
import ActionMenu from '../controls/ActionMenu.vue'
import IconButton from '../controls/IconButton.vue'
import type { MapTarget } from '../map/types'
import { actionsFor } from '../network/map-actions'
import CrossingDemands from './CrossingDemands.vue'
import LinkLoads from './LinkLoads.vue'
import UtilisationFigure from './UtilisationFigure.vue'
import { capacityOf, type ShownWeather } from './weather'

/** A node's links, or both directions of a link and what crosses `arc`, which is one of them. */
const props = defineProps<{
  topology: Topology
  target: MapTarget
  arc?: number
  weather: ShownWeather
  now: Weather
  limit: number
  learnt?: boolean
}>()
defineEmits<{ close: []; pick: [arc: number] }>()

const arcs = computed(() => {
  const { topology, target } = props
  if (target.kind === 'link') return cableOf(topology, target.index)
  return arcsOf(topology).filter((arc) =>
    [tailOf, headOf].some((end) => end(topology, arc) === target.index)
  )
})
const actions = computed(() => actionsFor(props.topology, props.target))
</script>

<template>
  <div class="detail side-by-side" :class="{ node: target.kind === 'node' }">
    <div class="facts stack tight scrolls">
      <div class="row">
        <h2 class="grow clipped" :title="target.id">{{ target.id }}</h2>
        <ActionMenu :actions>
          <button class="button">What if <ChevronDown /></button>
        </ActionMenu>
        <IconButton label="Clear the selection" :icon="X" @click="$emit('close')" />
      </div>
      <fieldset v-if="target.kind === 'link'" class="stack tight" aria-label="Direction">
        <label
          v-for="one in arcs"
          :key="one"
          class="direction card row"
          :class="{ current: one === arc }"
        >
          <input
            type="radio"
            name="direction"
            :checked="one === arc"
            @change="$emit('pick', one)"
          />
          <span class="grow">
            <span class="row">
              <span class="grow">{{ describeEnds(topology, one) }}</span>
              <strong><UtilisationFigure :value="now.utilisation[one]" :limit /></strong>
            </span>
            <span class="small muted">
              {{ formatRate((now.utilisation[one] || 0) * capacityOf(topology, one)) }} of
              {{ formatRate(capacityOf(topology, one)) }}
            </span>
          </span>
        </label>
      </fieldset>
    </div>
    <div class="grow pane">
      <LinkLoads
        v-if="arc === undefined"
        label="Links of the node"
        :topology
        :arcs
        :weather="now"
        :limit
        @pick="$emit('pick', $event)"
      />
      <p v-else-if="learnt" class="pane-note">
        The learner's link loads are kept, but not its routes, so the demands on a link cannot be
        listed.
      </p>
      <CrossingDemands v-else :weather :arc :direction="describeEnds(topology, arc)" />
    </div>
  </div>
</template>

<style scoped>
.facts {
  flex: 0 0 270px;
  padding: 6px 8px 10px 16px;
  border-right: 1px solid var(--border);
}
.detail.node {
  flex-direction: column;
}
.node .facts {
  flex: none;
  padding-bottom: 0;
  border: 0;
}
.direction {
  padding: 5px 10px 5px 6px;
  cursor: pointer;
}
.direction.current {
  border-color: var(--accent);
}
strong {
  font-weight: 600;
}
</style>
