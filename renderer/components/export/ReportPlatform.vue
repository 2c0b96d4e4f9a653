<script setup lang="ts">
import { PLATFORM_TITLES, type ExportOptions } from '@core/api/export-options'
import { ROUTE_PLATFORMS, TREE_PLATFORMS } from '@core/model/deployment'
import { useQuery } from '@renderer/composables/query'
import { call } from '@renderer/engine/connection'
import { useNotices } from '@renderer/stores/notices'
import { useProject } from '@renderer/stores/project'
import { watch } from 'vue'
import SelectField from '../controls/SelectField.vue'

const props = defineProps<{ runId: number; kind: 'route' | 'tree' }>()
/** The kept options with the chosen platform; none for a report without commands. */
const options = defineModel<ExportOptions>({ required: true })

const platforms = [
  [undefined, 'None'] as const,
  ...(props.kind === 'route' ? ROUTE_PLATFORMS : TREE_PLATFORMS).map(
    (name) => [name, PLATFORM_TITLES[name]] as const
  )
]
const kept = useQuery('exportOptions.get', () => ({ runId: props.runId }))
watch(
  () => kept.data,
  (data) => data && (options.value = data)
)

function choose(platform?: string): void {
  const { runId, kind } = props
  const chosen = platform ? { ...kept.data, [kind]: { ...kept.data?.[kind], platform } } : {}
  options.value = chosen
  if (platform && !useProject().readOnly)
    call('exportOptions.keep', { runId, options: chosen }).catch(useNotices().report)
}
</script>

<template>
  <SelectField
    :inert="!kept.data"
    :model-value="options[kind]?.platform"
    label="Commands in the report"
    hint="Their other options are those of the next tab."
    :options="platforms"
    @update:model-value="choose"
  />
</template>
