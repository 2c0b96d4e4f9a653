<script setup lang="ts">
import type { Edit } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { labelledEdits } from '@core/model/link-labels'
import { describeEdit } from '@core/model/wording'
import { useProject } from '@renderer/stores/project'

defineProps<{ topology: Topology; edits: Edit[] }>()
const project = useProject()
</script>

<template>
  <ul class="stack tight small" aria-label="Edits">
    <li v-for="(edit, i) in labelledEdits(topology, edits)" :key="i">
      {{ describeEdit(edit, project.calendar) }}
    </li>
  </ul>
</template>
