<script setup lang="ts">
import { forItsPlatform, PLATFORM_TITLES, type ExportOptions } from '@core/api/export-options'
import { METRIC_PLATFORMS, ROUTE_PLATFORMS, TREE_PLATFORMS } from '@core/model/deployment'
import { useQuery } from '@renderer/composables/query'
import { computed, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import { keepOptions, type OptionsKind, type OptionsOwner } from './kept-options'

const PLATFORMS = { route: ROUTE_PLATFORMS, metrics: METRIC_PLATFORMS, tree: TREE_PLATFORMS }

const props = defineProps<{ owner: OptionsOwner; kind: OptionsKind }>()
/** The kept options of one kind, with the chosen platform; none for a report without commands. */
const options = defineModel<Pick<ExportOptions, OptionsKind>>({ required: true })

const kept = useQuery('exportOptions.get', () => props.owner)
const kind = computed(() =>
  'runId' in props.owner && props.kind === 'route' && kept.data?.by === 'metrics'
    ? 'metrics'
    : props.kind
)
const platforms = computed(() => [
  [undefined, 'None'] as const,
  ...PLATFORMS[kind.value].map((name) => [name, PLATFORM_TITLES[name]] as const)
])

function take(all: ExportOptions): void {
  options.value =
    kind.value === 'tree'
      ? { tree: all.tree && forItsPlatform(all.tree) }
      : { [kind.value]: all[kind.value] }
}
watch(
  () => kept.data,
  (data) => data && take(data)
)

function choose(platform?: string): void {
  if (!platform) return take({})
  const chosen = { ...kept.data, [kind.value]: { ...kept.data?.[kind.value], platform } }
  take(chosen)
  keepOptions(props.owner, chosen)
}
</script>

<template>
  <SelectField
    :inert="!kept.data"
    :model-value="options[kind]?.platform"
    label="Commands in the report"
    :hint="`${kind === 'metrics' ? 'They are metric changes. ' : ''}Their other options are set on the next tab.`"
    :options="platforms"
    @update:model-value="choose"
  />
</template>
