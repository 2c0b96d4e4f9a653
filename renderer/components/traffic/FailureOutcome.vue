<script setup lang="ts">
import type { FailureLoad, LoadResult } from '@core/model/traffic'
import { formatCount, formatNumber } from '@core/model/wording'
import { partingFailures } from '@core/traffic/load-words'
import { isAbove } from '@core/traffic/peaks'
import { useProject } from '@renderer/stores/project'
import { computed } from 'vue'
import FailureText from './FailureText.vue'
import OutcomeCard from './OutcomeCard.vue'

const props = defineProps<{ failures: FailureLoad[]; result: LoadResult }>()
defineEmits<{ save: [] }>()
const shown = defineModel<FailureLoad>()
const partingOnly = defineModel<boolean>('partingOnly')
const project = useProject()

const count = (holds: (failure: FailureLoad) => boolean): number =>
  props.failures.filter(holds).length
const over = computed(() => count(({ overLimit }) => overLimit > 0))
const parting = computed(() => partingFailures(props.failures).length)
const headline = computed(() => {
  const { today } = props.result
  const some = (number: number): string => (number ? formatNumber(number) : 'none')
  const worse = count(({ worstPeak }) => isAbove(worstPeak, today.worstPeak))
  return [
    `Some link is above the limit in ${some(over.value)} of ${formatCount(props.failures.length, 'single failure')}.`,
    today.overLimit > 0 &&
      `A link is above it even without a failure, and the worst peak rises in ${some(worse)} of them.`,
    `Traffic other than a failed node's own is cut off in ${some(parting.value)}.`
  ]
    .filter(Boolean)
    .join(' ')
})
</script>

<template>
  <OutcomeCard title="Single failures" :headline :alarming="over + parting > 0">
    <h3>{{ shown ? 'On the map' : 'The highest peak' }}</h3>
    <FailureText :failure="shown ?? failures[0]" :result />
    <button v-if="!shown" class="button" @click="shown = failures[0]">Show it on the map</button>
    <button v-else class="button" :disabled="!!project.readOnly" @click="$emit('save')">
      Save as a scenario
    </button>
    <label v-if="parting" class="row"
      ><input v-model="partingOnly" type="checkbox" /> List only failures that split the
      network</label
    >
  </OutcomeCard>
</template>
