<script setup lang="ts">
import { describeDemandFile } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import type { ChosenFile } from '@renderer/stores/chosen-files'
import { useImport } from '@renderer/stores/import'
import { computed, ref, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import ColumnRoles from './ColumnRoles.vue'
import ReadingOptions from './ReadingOptions.vue'

const store = useImport()
const position = ref(0)
const file = computed(() => store.demands[position.value] ?? store.demands[0])
const preview = computed(() => store.demandPreviews.get(file.value.upload) ?? undefined)
const fault = computed(() => {
  const { error } = store
  return error instanceof InputError && error.place.file === file.value.name ? error : null
})

watch(
  () => store.error,
  (error) => {
    const named = error instanceof InputError && error.place.file
    const index = store.demands.findIndex(({ name }) => name === named)
    if (index >= 0) position.value = index
  },
  { immediate: true }
)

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

const set = (change: ChosenFile['options']): Promise<void> => store.setOptions(file.value, change)

function match(name: string, node: string | null | undefined): Promise<void> {
  const others = [...matched.value].filter(([other]) => other !== name)
  return set({
    demandNodes: Object.fromEntries(node === undefined ? others : [...others, [name, node]])
  })
}
</script>

<template>
  <div class="pane scrolls">
    <div class="stack padded">
      <SelectField
        v-if="store.demands.length > 1"
        v-model="position"
        label="File"
        :options="store.demands.map(({ name }, i) => [i, name] as const)"
      />
      <div class="row">
        <h2 class="clipped">{{ file.name }}</h2>
        <span class="muted grow">{{ preview && describeDemandFile(preview) }}</span>
        <button v-if="store.demands.length > 1" class="link" @click="store.shareOptions(file)">
          Use these options for all demands
        </button>
      </div>
      <ReadingOptions
        kind="demands"
        :given="file.options"
        :found="preview?.options"
        :asked="fault?.option"
        @change="set"
      />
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
    </div>
    <ColumnRoles
      :key="file.upload"
      :preview
      :options="file.options"
      :asking="fault?.option === 'roles' ? fault.reason : undefined"
      plain
      @change="set"
    />
  </div>
</template>

<style scoped>
.names {
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
}
</style>
