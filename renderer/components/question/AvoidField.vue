<script setup lang="ts">
import { linkLabel } from '@core/model/link-labels'
import type { Target } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { avoidNamer, findTarget, thingsToAvoid } from '@core/replay/problems/avoided-names'
import { X } from '@lucide/vue'
import { meaningOf, withAvoided, withoutNames } from '@renderer/stores/avoided'
import { explainError } from '@renderer/text/errors'
import { computed, nextTick, ref, watch } from 'vue'
import IconButton from '../controls/IconButton.vue'
import NameField from '../controls/NameField.vue'

const KIND_TITLES = { node: 'Node', link: 'Link', srlg: 'SRLG' }

const props = defineProps<{ topology: Topology }>()
const avoided = defineModel<string[] | undefined>()
const typed = ref<string>()
const error = ref('')
watch(typed, () => (error.value = ''), { flush: 'sync' })

const offered = computed(() => {
  const nameOf = avoidNamer(props.topology)
  return new Map(thingsToAvoid(props.topology).map((one) => [nameOf(one), KIND_TITLES[one.kind]]))
})
const names = computed(() =>
  [...offered.value.keys()].filter((name) => !avoided.value?.includes(name))
)

function labelOf({ kind, id }: Target): string {
  const link = kind === 'link' ? props.topology.links.findIndex((one) => one.id === id) : -1
  return link < 0 ? id : linkLabel(props.topology, link)
}

const entries = computed(() =>
  (avoided.value ?? []).map((name) => {
    const target = meaningOf(props.topology, name)
    return target
      ? { name, kind: KIND_TITLES[target.kind], label: labelOf(target) }
      : { name, kind: 'Unknown', label: name }
  })
)

async function add(name?: string): Promise<void> {
  if (!name?.trim()) return
  try {
    avoided.value = withAvoided(props.topology, avoided.value, [
      findTarget(props.topology, name, 'avoid')
    ])
  } catch (thrown) {
    error.value = explainError(thrown)
    return
  }
  // A suggestion fills the field only after it has been reported.
  await nextTick()
  typed.value = undefined
}
</script>

<template>
  <div class="stack tight">
    <NameField
      v-model="typed"
      label="Avoid"
      :names
      :notes="offered"
      :error
      placeholder="A link, node or SRLG"
      hint="Or right-click it on the map."
      @commit="add"
    />
    <ul v-if="entries.length" class="plain-list" aria-label="Avoided">
      <li v-for="{ name, kind, label } in entries" :key="name" class="row">
        <span class="badge tone-warning">{{ kind }}</span>
        <span class="grow clipped" :title="label">{{ label }}</span>
        <IconButton
          :label="`Stop avoiding ${name}`"
          :icon="X"
          @click="avoided = withoutNames(avoided, [name])"
        />
      </li>
    </ul>
  </div>
</template>
