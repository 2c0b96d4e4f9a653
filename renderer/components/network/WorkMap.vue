<script setup lang="ts">
import type { RunMeasure } from '@core/model/figures'
import { isTargeted } from '@core/model/scenario'
import type { Edit } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { linkChanges } from '@core/replay/scenarios/link-changes'
import { onCommand } from '@renderer/composables/commands'
import { useProject } from '@renderer/stores/project'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { measureTitle } from '@renderer/text/measures'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import ActionMenu, { type Action } from '../controls/ActionMenu.vue'
import DeferredPart from '../controls/DeferredPart.vue'
import MeasurePicker from '../controls/MeasurePicker.vue'
import NetworkMap from '../map/NetworkMap.vue'
import type { MapMarks, MapTarget, Shading } from '../map/types'
import { actionsFor } from './map-actions'

// The map with its menu and saved positions. Other attributes pass through to it.
defineOptions({ inheritAttrs: false })
const props = defineProps<{
  /** With the links that the `edits` add. */
  topology: Topology
  marks?: MapMarks
  edits?: Edit[]
  /** Without one, every edit is shown as in force. */
  time?: number
  /** Those in which the map can be shown. */
  measures: (RunMeasure & { readings: Float64Array })[]
  /** When they were read, where nothing else says. */
  readAt?: string
}>()
const selected = defineModel<MapTarget | null>('selected', { default: null })
const project = useProject()
const shownMeasure = useShownMeasure()
const map = useTemplateRef('map')
const menu = shallowRef<{ actions: Action[]; left: string; top: string }>()
const menuOpen = ref(false)
/** The menu hangs on an unseen button, which hands the focus back to this. */
const opener = shallowRef<HTMLElement | null>(null)

const shading = computed((): Shading | undefined => {
  const shown = shownMeasure.among(props.measures)
  return (
    shown && {
      ...shown,
      title: [measureTitle(shown.measure), props.readAt].filter(Boolean).join(' at ')
    }
  )
})
const changes = computed(() => props.edits && linkChanges(props.topology, props.edits, props.time))
const edited = computed(() =>
  props.edits?.flatMap((edit) =>
    isTargeted(edit) && edit.target.kind === 'node' ? edit.target.id : []
  )
)

function openMenu(target: MapTarget, { x, y }: { x: number; y: number }): void {
  menu.value = { actions: actionsFor(props.topology, target), left: `${x}px`, top: `${y}px` }
  opener.value = document.activeElement as HTMLElement | null
  menuOpen.value = menu.value.actions.length > 0
}

onCommand('find', () => map.value?.focusSearch())
defineExpose({ toPng: () => map.value?.toPng() })
</script>

<template>
  <div class="map grow">
    <DeferredPart
      ><NetworkMap
        ref="map"
        v-bind="$attrs"
        :topology
        :selected
        :changes
        :shading
        :marks="{ ...marks, edited }"
        :positions="project.network?.positions"
        @select="selected = $event"
        @menu="openMenu"
        @place="project.place"
      >
        <slot />
        <MeasurePicker label="Readings on the map" none="No shading" :measures /> </NetworkMap
    ></DeferredPart>
    <ActionMenu
      v-if="menu"
      :key="menu.left + menu.top"
      v-model:open="menuOpen"
      :actions="menu.actions"
    >
      <button
        class="anchor"
        tabindex="-1"
        aria-label="Map menu"
        :style="{ left: menu.left, top: menu.top }"
        @focus="opener?.focus()"
      />
    </ActionMenu>
  </div>
</template>

<style scoped>
.map {
  position: relative;
  overflow: hidden;
}
.anchor {
  position: fixed;
  padding: 0;
  border: 0;
  outline: 0;
}
</style>
