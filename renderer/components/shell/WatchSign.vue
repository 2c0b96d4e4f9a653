<script setup lang="ts">
import { formatCount } from '@core/model/wording'
import { FolderSync, TriangleAlert } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { useProject } from '@renderer/stores/project'
import { useWatches } from '@renderer/stores/watches'
import { computed } from 'vue'

const project = useProject()
const watches = useWatches()
const troubled = computed(() => watches.all.find((one) => one.obstacle ?? one.troubles.length))
const shown = computed(() => troubled.value ?? watches.current ?? watches.all.at(0))

onCommand('watch', watches.start)
</script>

<template>
  <button
    v-if="shown"
    class="button quiet"
    :title="shown.folder"
    @click="project.openNetwork(shown.networkId, { page: 'data' })"
  >
    <TriangleAlert v-if="troubled" class="trouble" role="img" aria-label="Needs attention:" />
    <FolderSync v-else />
    Watching {{ formatCount(watches.all.length, 'folder') }}
  </button>
</template>

<style scoped>
.trouble {
  color: var(--warning);
}
</style>
