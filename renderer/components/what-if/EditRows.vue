<script setup lang="ts">
import { Pencil, Plus, Trash2 } from '@lucide/vue'
import { useScenarios } from '@renderer/stores/scenarios'
import IconButton from '../controls/IconButton.vue'

// The edits of the scenario on show, to add to, change and remove.
const scenarios = useScenarios()
</script>

<template>
  <div class="row">
    <h2 class="grow">Edits</h2>
    <button type="button" class="button" @click="scenarios.begin()"><Plus /> Add an edit…</button>
  </div>
  <ul class="plain-list stack tight">
    <li
      v-for="(edit, index) in scenarios.current?.edits"
      :key="index + JSON.stringify(edit)"
      class="edit card row"
    >
      <span class="grow">{{ scenarios.describe(edit) }}</span>
      <IconButton
        :label="`Change edit ${index + 1}`"
        :icon="Pencil"
        @click="scenarios.begin(edit, { index })"
      />
      <IconButton
        :label="`Remove edit ${index + 1}`"
        :icon="Trash2"
        @click="scenarios.removeEdit(index)"
      />
    </li>
  </ul>
</template>

<style scoped>
.edit {
  gap: 0;
  padding: 6px 4px 6px 12px;
}
</style>
