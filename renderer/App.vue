<script setup lang="ts">
import { TooltipProvider } from 'reka-ui'
import { computed } from 'vue'
import ConfirmDialog from './components/shell/ConfirmDialog.vue'
import DropTarget from './components/shell/DropTarget.vue'
import NoticeStack from './components/shell/NoticeStack.vue'
import SideBar from './components/shell/SideBar.vue'
import TopBar from './components/shell/TopBar.vue'
import WindowBanners from './components/shell/WindowBanners.vue'
import AnalysisDialog from './components/traffic/AnalysisDialog.vue'
import EditDialog from './components/what-if/EditDialog.vue'
import { onCommand, useCommandSources } from './composables/commands'
import { useLeaveQuestion } from './composables/leaving'
import { useSinglePresses } from './composables/single-press'
import { useJobs } from './stores/jobs'
import { useNotices } from './stores/notices'
import { useProject } from './stores/project'
import { useScenarios } from './stores/scenarios'
import { useTraffic } from './stores/traffic'
import { useWork } from './stores/work'
import AnalysisView from './views/AnalysisView.vue'
import DataView from './views/DataView.vue'
import FaultyScenarioView from './views/FaultyScenarioView.vue'
import ImportView from './views/ImportView.vue'
import QuestionView from './views/QuestionView.vue'
import RoutesView from './views/RoutesView.vue'
import RunView from './views/RunView.vue'
import ScenarioView from './views/ScenarioView.vue'
import StartView from './views/StartView.vue'
import StudyView from './views/StudyView.vue'
import TrafficView from './views/TrafficView.vue'

const NETWORK_VIEWS = {
  question: QuestionView,
  routes: RoutesView,
  data: DataView,
  run: RunView,
  scenario: ScenarioView,
  study: StudyView,
  traffic: TrafficView,
  analysis: AnalysisView
}

const project = useProject()
const scenarios = useScenarios()
const traffic = useTraffic()
const viewKey = computed(() => JSON.stringify([project.network?.id, project.view]))

// It follows the engine's work from the start, whichever screen is on show.
useWork()
useSinglePresses()
useLeaveQuestion()
useCommandSources()
onCommand('cancel', useJobs().cancelAll)
onCommand('sample', () => project.show({ page: 'start' }))
project.reopen().catch(useNotices().report)
</script>

<template>
  <TooltipProvider :delay-duration="250">
    <div class="pane">
      <TopBar />
      <WindowBanners />
      <div v-if="project.info" :key="project.generation" class="body grow">
        <SideBar v-if="project.network" :network="project.network" />
        <main class="grow">
          <StartView v-if="project.view.page === 'start'" />
          <ImportView v-else-if="project.view.page === 'import'" />
          <FaultyScenarioView
            v-else-if="scenarios.current?.fault"
            :name="scenarios.current.name"
            :fault="scenarios.current.fault"
          />
          <component
            :is="NETWORK_VIEWS[project.view.page]"
            v-else-if="project.network"
            :key="viewKey"
            :network="project.network"
          />
        </main>
      </div>
      <main v-else class="padded muted" aria-busy="true">Opening the project…</main>
    </div>
    <EditDialog
      v-if="scenarios.editing && project.network"
      :editing="scenarios.editing"
      :network="project.network"
      @close="scenarios.editing = null"
    />
    <AnalysisDialog
      v-if="traffic.asking && project.network"
      :asking="traffic.asking"
      :network="project.network"
      @close="traffic.asking = null"
    />
    <ConfirmDialog />
    <DropTarget />
    <NoticeStack />
  </TooltipProvider>
</template>

<style scoped>
.body {
  display: flex;
}
</style>
