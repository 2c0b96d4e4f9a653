<script setup lang="ts">
import type { Measure } from '@core/model/measures'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { measureTitle } from '@renderer/text/measures'
import { computed } from 'vue'
import SelectField from './SelectField.vue'

/** `none` names the option of showing no measure. Without it, the first measure stands in. */
const props = defineProps<{ label: string; measures: { measure: Measure }[]; none?: string }>()
const shown = useShownMeasure()

const options = computed(() => [
  ...(props.none ? [[undefined, props.none] as const] : []),
  ...props.measures.map(({ measure }) => [measure, measureTitle(measure)] as const)
])
</script>

<template>
  <SelectField
    v-if="options.length > 1"
    :model-value="shown.among(measures)?.measure ?? options[0][0]"
    :label
    :options
    :title="label"
    bare
    @update:model-value="shown.chosen = $event"
  />
</template>
