<script setup lang="ts">
import { useTimeout } from '@vueuse/core'
import {
  AutocompleteAnchor,
  AutocompleteContent,
  AutocompleteInput,
  AutocompleteItem,
  AutocompletePortal,
  AutocompleteRoot
} from 'reka-ui'
import { computed, ref, watch } from 'vue'
import FieldFrame from './FieldFrame.vue'

const MOST_SUGGESTIONS = 12

const props = defineProps<{
  label: string
  names: string[]
  /** Shown beside a name, and searched with it: a link's ends, for one. */
  notes?: Map<string, string>
  hint?: string
  error?: string
  placeholder?: string
  required?: boolean
  bare?: boolean
}>()
/** `commit` follows the choice of a suggestion, and leaving the field after typing. */
const emit = defineEmits<{ commit: [name: string | undefined] }>()
const name = defineModel<string | undefined>()
const open = ref(false)

const suggestions = computed(() => {
  const typed = name.value?.trim().toLowerCase() ?? ''
  const fitting = props.names.filter((one) =>
    [one, props.notes?.get(one)].some((text) => text?.toLowerCase().includes(typed))
  )
  // An exact name comes first, so that Enter keeps "r1" and does not take "r10".
  const exact = fitting.filter((one) => one.toLowerCase() === typed)
  return [...new Set([...exact, ...fitting.slice(0, MOST_SUGGESTIONS)])]
})

// Building the popup and all its items in one task would hold up the key that opens it.
const { ready: filled, start: fill } = useTimeout(0, { controls: true })
const shown = computed(() => open.value && suggestions.value.length > 0)
watch(shown, (is) => is && fill())
</script>

<template>
  <FieldFrame v-slot="{ control }" :label :hint :error :bare>
    <AutocompleteRoot
      :model-value="name ?? ''"
      :open="shown"
      ignore-filter
      open-on-click
      @update:open="open = $event"
      @update:model-value="name = $event || undefined"
    >
      <AutocompleteAnchor>
        <AutocompleteInput
          v-bind="control"
          class="input"
          spellcheck="false"
          :placeholder
          :required
          @change="emit('commit', name)"
        />
      </AutocompleteAnchor>
      <AutocompletePortal>
        <AutocompleteContent
          class="popup"
          position="popper"
          align="start"
          :side-offset="4"
          aria-label="Suggestions"
          @mousedown.prevent
        >
          <AutocompleteItem
            v-for="one in filled ? suggestions : suggestions.slice(0, 1)"
            :key="one"
            :value="one"
            class="popup-item clipped"
            @select="emit('commit', one)"
          >
            {{ one }}
            <span v-if="notes?.has(one)" class="muted">{{ notes.get(one) }}</span>
          </AutocompleteItem>
        </AutocompleteContent>
      </AutocompletePortal>
    </AutocompleteRoot>
  </FieldFrame>
</template>
