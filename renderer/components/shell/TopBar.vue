<script setup lang="ts">
import { ChevronDown, CircleHelp, FileUp, Moon, Sun } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { useFilePicker } from '@renderer/composables/file-picker'
import { desktop } from '@renderer/engine/connection'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useDark } from '@vueuse/core'
import { computed, ref } from 'vue'
import ActionMenu from '../controls/ActionMenu.vue'
import IconButton from '../controls/IconButton.vue'
import HelpDialog from './HelpDialog.vue'
import WatchSign from './WatchSign.vue'

const project = useProject()
const jobs = useJobs()
const pickFiles = useFilePicker()
const helping = ref(false)
// Disabling transitions would add a style element, which the content policy refuses.
const dark = useDark({ attribute: 'data-theme', valueLight: 'light', disableTransition: false })
const newestJob = computed(() => [...jobs.running.values()].at(-1))

const projectActions = [
  { label: 'New project…', run: () => desktop?.command('new-project') },
  { label: 'Open project…', run: () => desktop?.command('open-project') },
  { label: 'Save a copy…', run: () => desktop?.command('save-copy') }
]

onCommand('import', pickFiles)
onCommand('help', () => (helping.value = true))
</script>

<template>
  <header class="row">
    <span class="brand row">
      <svg width="22" height="22" viewBox="0 0 22 22" aria-hidden="true">
        <rect width="22" height="22" rx="5" fill="var(--accent)" />
        <g fill="var(--on-accent)" stroke="var(--on-accent)">
          <path d="M5 15 11 7l6 8" fill="none" stroke-width="1.8" />
          <path d="M5 15h12" stroke-dasharray="1.5 1.5" />
          <circle cx="5" cy="15" r="1.6" />
          <circle cx="11" cy="7" r="1.6" />
          <circle cx="17" cy="15" r="1.6" />
        </g>
      </svg>
      Hedgerow
    </span>
    <ActionMenu v-if="desktop && project.info" :actions="projectActions">
      <button class="button quiet">{{ project.info.name }} <ChevronDown /></button>
    </ActionMenu>
    <span v-else class="muted clipped">{{ project.info?.name }}</span>
    <span class="grow" />
    <div v-if="newestJob" class="activity row small">
      <span class="muted clipped">{{ newestJob.stage }}</span>
      <progress :value="jobs.overall ?? 0" aria-label="All work" />
      <button class="link" @click="jobs.cancelAll">Cancel all</button>
    </div>
    <WatchSign />
    <button v-if="project.network" class="button quiet" @click="project.show({ page: 'start' })">
      Samples
    </button>
    <button class="button" @click="pickFiles"><FileUp /> Import files…</button>
    <IconButton
      :label="dark ? 'Light theme' : 'Dark theme'"
      :icon="dark ? Sun : Moon"
      @click="dark = !dark"
    />
    <IconButton label="Help" :icon="CircleHelp" @click="helping = true" />
    <HelpDialog v-if="helping" @close="helping = false" />
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: 44px;
  padding: 0 10px 0 14px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}
.brand {
  flex: 0 0 210px;
  font-size: 15px;
  font-weight: 600;
}
.activity {
  max-width: 420px;
  white-space: nowrap;
}
progress {
  flex: 0 0 100px;
}
</style>
