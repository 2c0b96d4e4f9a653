<script setup lang="ts">
import { describeDemandFile } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import { useImport } from '@renderer/stores/import'
import { computed, ref, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import FilePreview from './FilePreview.vue'

const store = useImport()
const position = ref(0)
const file = computed(() => store.demands[position.value] ?? store.demands[0])
const preview = computed(() => store.demandPreviews.get(file.value.upload) ?? undefined)
const fault = computed(() => {
  const { error } = store
  return error instanceof InputError && error.place.file === file.value.name ? error : null
})

const matched = computed(() => new Map(Object.entries(file.value.options.demandNodes ?? {})))
/** Kept while the file is read again, so that the fields stay where they are. */
const unknown = ref<string[]>([])
watch(file, () => (unknown.value = []))
watch(
  fault,
  (error) => {
    const asked = error?.option === 'demandNodes' ? error.remedies : []
    unknown.value = [...new Set([...unknown.value, ...asked.flatMap(({ value }) => value ?? [])])]
  },
  { immediate: true }
)
const names = computed(() => [...new Set([...unknown.value, ...matched.value.keys()])])
const choices = computed(() => [
  [undefined, 'Not matched'] as const,
  [null, 'Leave its traffic out'] as const,
  ...store.nodeIds.map((id) => [id, id] as const)
])

function match(name: string, node: string | null | undefined): Promise<void> {
  const others = [...matched.value].filter(([other]) => other !== name)
  return store.setOptions(file.value, {
    demandNodes: Object.fromEntries(node === undefined ? others : [...others, [name, node]])
  })
}
</script>

<template>
  <FilePreview v-model="position" kind="demands" :files="store.demands" :file :preview :fault>
    <template #summary>
      <span class="muted grow">{{ preview && describeDemandFile(preview) }}</span>
    </template>
    <section v-if="names.length" class="stack" aria-label="Names to nodes">
      <h2>Names to nodes</h2>
      <div class="fields names">
        <SelectField
          v-for="name in names"
          :key="name"
          :model-value="matched.get(name)"
          :label="name"
          :options="choices"
          @update:model-value="match(name, $event)"
        />
      </div>
    </section>
  </FilePreview>
</template>

<style scoped>
.names {
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
}
</style>
