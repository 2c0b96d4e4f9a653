<script setup lang="ts">
import { ref, watch } from 'vue'
import NameField from '../controls/NameField.vue'

const props = defineProps<{
  series: string
  /** As the user chose it, or else as it was matched. */
  link?: string
  names: string[]
  notes: Map<string, string>
}>()
const emit = defineEmits<{ assign: [link: string | null] }>()
const typed = ref<string>()
const error = ref<string>()
watch(
  () => props.link,
  (link) => (typed.value = link),
  { immediate: true }
)
watch(typed, () => (error.value = undefined), { flush: 'sync' })

function commit(text: string | undefined): void {
  const wanted = text?.trim() || undefined
  if (wanted === props.link) return
  if (wanted === undefined) return emit('assign', null)
  const fitting = props.names.includes(wanted)
    ? [wanted]
    : props.names.filter((name) => name.toLowerCase() === wanted.toLowerCase())
  if (fitting.length === 1) emit('assign', fitting[0])
  else error.value = 'No link has this name.'
}
</script>

<template>
  <NameField
    v-model="typed"
    :label="`Link of ${series}`"
    placeholder="Choose a link"
    :names
    :notes
    :error
    bare
    @commit="commit"
  />
</template>
