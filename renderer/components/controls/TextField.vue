<script setup lang="ts" generic="T">
import type { Codec } from '@renderer/text/codecs'
import { explainError } from '@renderer/text/errors'
import { ref, watch } from 'vue'
import FieldFrame from './FieldFrame.vue'

const props = defineProps<{
  label: string
  codec: Codec<T>
  hint?: string
  placeholder?: string
  required?: boolean
  /** Keeps the label for screen readers only. */
  bare?: boolean
  /** Reports on leaving the field rather than at each key, for values that start real work. */
  lazy?: boolean
}>()
/** Undefined while the field is empty or cannot be read. The latter keeps its form from submitting. */
const value = defineModel<T | undefined>()
const text = ref('')
const fault = ref('')
/** Half a value is not called wrong while it is being typed. */
const finished = ref(false)
let reported: string | undefined

watch(
  () => JSON.stringify(value.value),
  (given) => {
    if (given === reported) return
    reported = given
    text.value = value.value === undefined ? '' : props.codec.format(value.value)
    fault.value = ''
  },
  { immediate: true }
)

function read(leaving: boolean): void {
  const typed = text.value.trim()
  let parsed: T | undefined
  try {
    parsed = typed === '' ? undefined : props.codec.parse(typed)
    fault.value = props.required && text.value && !typed ? 'Enter some text besides spaces.' : ''
  } catch (thrown) {
    fault.value = explainError(thrown)
  }
  finished.value = leaving || (finished.value && fault.value !== '')
  if ((leaving || !props.lazy) && JSON.stringify(parsed) !== reported) {
    reported = JSON.stringify(parsed)
    value.value = parsed
  }
}
</script>

<template>
  <FieldFrame v-slot="{ control }" :label :hint :bare :fault :error="finished ? fault : undefined">
    <input
      v-model="text"
      v-bind="control"
      class="input"
      autocomplete="off"
      spellcheck="false"
      :placeholder
      :required
      @input="read(false)"
      @change="read(true)"
      @invalid="finished = true"
    />
  </FieldFrame>
</template>
