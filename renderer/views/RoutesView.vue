<script setup lang="ts">
import type { Network } from '@core/api'
import { formatCount, formatNodeCounts, formatTime } from '@core/model/wording'
import { ArrowLeftRight, Route } from '@lucide/vue'
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import IconButton from '@renderer/components/controls/IconButton.vue'
import NameField from '@renderer/components/controls/NameField.vue'
import SelectField from '@renderer/components/controls/SelectField.vue'
import WarningList from '@renderer/components/controls/WarningList.vue'
import type { MapTarget } from '@renderer/components/map/types'
import { useScenarioMap } from '@renderer/components/network/scenario-map'
import SelectionDetail from '@renderer/components/network/SelectionDetail.vue'
import WorkMap from '@renderer/components/network/WorkMap.vue'
import { useRouteMap } from '@renderer/components/routes/route-map'
import { useRouteQueries } from '@renderer/components/routes/route-queries'
import RouteCard from '@renderer/components/routes/RouteCard.vue'
import RouteTable from '@renderer/components/routes/RouteTable.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import EditRows from '@renderer/components/what-if/EditRows.vue'
import { useProject } from '@renderer/stores/project'
import { useRoutes } from '@renderer/stores/routes'
import { useScenarios } from '@renderer/stores/scenarios'
import { computed, ref, watch, watchEffect } from 'vue'

const props = defineProps<{ network: Network }>()
const project = useProject()
const routes = useRoutes()
const scenarios = useScenarios()
const { topology, edits, selected } = useScenarioMap(() => props.network)

/** The times at which an edit begins or ends. */
const turns = computed(() => {
  const times = edits.value?.flatMap(({ from, until }) => [from ?? [], until ?? []].flat())
  return [...new Set(times)].sort((a, b) => a - b)
})
const at = ref<number>()
watch(turns, (times) => (at.value = times.find((time) => time === at.value)))
watchEffect(() => {
  if (!edits.value && (routes.only === 'moved' || routes.only === 'cut-off'))
    routes.only = undefined
})

const queries = useRouteQueries(
  () => props.network,
  () => ({ edits: edits.value, at: at.value })
)
const { routers, ends, pair, tooMany, list, directions, show } = queries
const drawn = useRouteMap(queries, () => ({
  base: props.network.topology,
  edits: edits.value,
  at: at.value
}))

const note = computed(() => {
  const { topology } = props.network
  return [
    "Today's routing, by the metrics alone",
    ...formatNodeCounts(topology),
    formatCount(topology.links.length, 'link')
  ].join(' · ')
})
const picking = computed(() => (['from', 'to'] as const).find((end) => !routes.ends[end]))

/** A click on a router fills the end that is empty. Any other click selects. */
function select(target: MapTarget | null): void {
  const id = target?.kind === 'node' ? target.id : ''
  const isFree = routers.value.includes(id) && !Object.values(ends.value).includes(id)
  if (picking.value && isFree) routes.ends[picking.value] = id
  else selected.value = target
}

const hintFor = (end: 'from' | 'to'): string | undefined =>
  routes.ends[end] && !ends.value[end]
    ? `Name ${end === 'to' && ends.value.from ? 'another' : 'a'} router.`
    : undefined
</script>

<template>
  <PageFrame title="Routes" :note side="Route">
    <template #badges>
      <span v-if="scenarios.current" class="badge tone-warning">Scenario</span>
    </template>
    <WorkMap
      v-bind="drawn"
      :topology
      :measures="[]"
      :edits
      :time="at"
      :selected
      @update:selected="select"
    >
      <span v-if="picking" class="map-chip tone-good" role="status">
        Click the router where the route {{ picking === 'from' ? 'starts' : 'ends' }}
      </span>
      <span v-else-if="!project.readOnly" class="map-chip">
        Right-click a link or router to fail or drain it
      </span>
    </WorkMap>
    <div class="lower-pane">
      <EmptyState v-if="tooMany" title="Pick a router" :icon="Route">
        {{ formatCount(routers.length, 'router') }} make too many pairs to list. Pick one, on the
        map or by name, to see its routes.
      </EmptyState>
      <RouteTable
        v-else
        v-model:only="routes.only"
        :topology
        :query="list"
        :has-scenario="!!edits"
        :shown="pair"
        @show="show"
      />
    </div>
    <template #side>
      <div class="grow stack padded scrolls">
        <div class="ends">
          <NameField
            v-model="routes.ends.from"
            label="From"
            placeholder="Any router"
            :names="routers"
            :hint="hintFor('from')"
          />
          <IconButton
            label="Swap the ends"
            :icon="ArrowLeftRight"
            @click="Object.assign(routes.ends, { from: routes.ends.to, to: routes.ends.from })"
          />
          <NameField
            v-model="routes.ends.to"
            label="To"
            placeholder="Any router"
            :names="routers"
            :hint="hintFor('to')"
          />
        </div>
        <SelectField
          :model-value="scenarios.current?.id"
          label="Scenario"
          :options="[
            [undefined, 'None'],
            ...network.scenarios
              .filter(({ fault }) => !fault)
              .map(({ id, name }) => [id, name] as const)
          ]"
          @update:model-value="routes.showUnder"
        />
        <SelectField
          v-if="turns.length"
          v-model="at"
          label="Edits in force"
          :options="[
            [undefined, 'All at once'],
            ...turns.map((time) => [time, `At ${formatTime(time, project.calendar)}`] as const)
          ]"
        />
        <WarningList :warnings="list.data?.warnings ?? []" />
        <SelectionDetail
          v-if="selected"
          class="card"
          :topology
          :edits
          :cursor="at"
          :target="selected"
          facts-only
          @close="selected = null"
        />
        <RouteCard
          v-for="one in directions"
          :key="one.role"
          :topology
          :title="one.title"
          :pair="one.pair"
        />
        <p v-if="directions.length && directions.every((one) => one.pair?.route)" class="muted">
          The way back {{ directions[0].pair?.asymmetric ? 'differs' : 'takes the same links' }}.
        </p>
        <EditRows v-if="scenarios.current" />
      </div>
    </template>
  </PageFrame>
</template>

<style scoped>
.ends {
  display: grid;
  grid-template-columns: 1fr auto 1fr;
  gap: 4px;
  align-items: start;
}
.ends > :deep(.button) {
  margin-top: 21px;
}
</style>
