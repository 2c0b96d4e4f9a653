<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { useProject, type Item } from '@renderer/stores/project'
import { plainText } from '@renderer/text/codecs'
import { computed, ref } from 'vue'
import ActionMenu, { type Action } from '../controls/ActionMenu.vue'
import IconButton from '../controls/IconButton.vue'
import ModalDialog from '../controls/ModalDialog.vue'
import TextField from '../controls/TextField.vue'

const LOSSES = {
  network: 'Its logs, demands, scenarios and results go with it. The files that you imported stay.',
  run: 'Its results go with it. The network and its logs stay.',
  scenario: 'Runs that were made with it stay.',
  study: 'Its ranking goes with it. Runs that were opened from it stay.',
  analysis: 'Its results go with it. The network and its demands stay.'
}

const props = defineProps<{ item: Item; name: string; actions?: Action[] }>()
const project = useProject()
const asking = ref<'rename' | 'delete'>()
const newName = ref<string>()

const allActions = computed(() => [
  ...(props.actions ?? []),
  {
    label: 'Rename…',
    run(): void {
      newName.value = props.name
      asking.value = 'rename'
    }
  },
  { label: 'Delete…', run: () => (asking.value = 'delete') }
])

const rename = (): Promise<void> => project.rename(props.item, newName.value ?? props.name)

const remove = (): Promise<void> => project.remove(props.item)
</script>

<template>
  <span>
    <ActionMenu :actions="allActions">
      <IconButton :label="`Actions for ${name}`" :icon="Ellipsis" />
    </ActionMenu>
    <ModalDialog
      v-if="asking === 'rename'"
      title="Rename"
      :description="name"
      :action="{ label: 'Rename', run: rename }"
      @close="asking = undefined"
    >
      <TextField v-model="newName" label="Name" :codec="plainText" required />
    </ModalDialog>
    <ModalDialog
      v-if="asking === 'delete'"
      :title="`Delete “${name}”?`"
      :description="`${LOSSES[item.kind]} This cannot be undone.`"
      :action="{ label: 'Delete', destructive: true, run: remove }"
      @close="asking = undefined"
    />
  </span>
</template>
