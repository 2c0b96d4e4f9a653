<script setup lang="ts">
import type { AnalysisRecord, Network, RunRecord, Status, StudyRecord } from '@core/api'
import { runDetail } from '@core/model/run-settings'
import type { Scenario } from '@core/model/scenario'
import { formatCount, formatNumber, formatTime } from '@core/model/wording'
import { windowOf } from '@core/replay/scenarios/edits'
import { nameOfCopy } from '@core/replay/scenarios/names'
import { ChevronsUpDown, Database, FileUp, Gauge, Route, Waypoints } from '@lucide/vue'
import { useImport } from '@renderer/stores/import'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { scenarioOf } from '@renderer/stores/scenario-copy'
import { useScenarios } from '@renderer/stores/scenarios'
import { useTraffic } from '@renderer/stores/traffic'
import { useWork } from '@renderer/stores/work'
import { adviceOf } from '@renderer/text/analyses'
import { verdictBadge } from '@renderer/text/figures'
import { computed, ref, watch } from 'vue'
import ActionMenu, { type Action } from '../controls/ActionMenu.vue'
import DeferredPart from '../controls/DeferredPart.vue'
import StudyDialog from '../what-if/StudyDialog.vue'
import ItemMenu from './ItemMenu.vue'
import SideEntry from './SideEntry.vue'
import SideSection from './SideSection.vue'

const props = defineProps<{ network: Network }>()
const project = useProject()
const jobs = useJobs()
const importing = useImport()
const scenarios = useScenarios()
const question = useQuestion()
const traffic = useTraffic()
const planningStudy = ref(false)
watch(
  () => props.network.id,
  () => (planningStudy.value = false)
)

const closed = computed(() => !props.network.clock || !!project.readOnly)
/** A network with demands alone can have no runs or studies, so their empty lists are left out. */
const trafficOnly = computed(() => !props.network.clock && !!props.network.demands)
const networks = computed(() => [
  ...[...project.networkNames].map(([id, name]) => ({
    label: name,
    run: () => project.openNetwork(id)
  })),
  { label: 'Add a network…', run: () => project.show({ page: 'start' }) }
])

function unfinished(key: string, status: Status): string | undefined {
  const job = jobs.running.get(key)
  if (job) return `Running, ${Math.floor(job.done * 100)}%`
  return { running: 'Running', stopped: 'Stopped', done: undefined }[status]
}

const OLDER = 'Older topology'

function runNote(run: RunRecord): string {
  const { id, name, status, action, behind, scenario } = run
  const busy = unfinished(`run:${id}`, status)
  const state = action
    ? [
        verdictBadge(action, run.undecided).word,
        behind && (busy ? 'Catching up' : 'Newer readings')
      ]
    : [busy]
  const detail = runDetail(run, props.network.runs, project.calendar)
  return [
    `Run ${id}`,
    run.olderTopology && OLDER,
    ...state,
    scenario && !name.includes(scenario.name) && scenario.name,
    detail
  ]
    .filter(Boolean)
    .join(' · ')
}

function studyNote({
  id,
  status,
  behind,
  olderTopology,
  cases,
  finishedCases
}: StudyRecord): string {
  const state = unfinished(`study:${id}`, status)
  const all = formatCount(cases, 'case')
  if (state === 'Stopped') return `Stopped at ${formatNumber(finishedCases)} of ${all}`
  if (olderTopology) return `${state ?? all} · ${OLDER}`
  return state ?? (behind ? `${all} · Out of date` : all)
}

function analysisNote(record: AnalysisRecord): string {
  const { id, status, behind } = record
  const state = unfinished(`analysis:${id}`, status)
  const outcome = state ? [state] : [adviceOf(record), behind && 'Out of date']
  return [`Analysis ${id}`, record.olderTopology && OLDER, ...outcome].filter(Boolean).join(' · ')
}

function scenarioNote({ edits, fault }: Scenario & { fault?: string }): string {
  if (fault) return 'No longer fits the network'
  const { from } = windowOf(edits)
  const count = formatCount(edits.length, 'edit')
  return Number.isFinite(from) ? `${count} · from ${formatTime(from, project.calendar)}` : count
}

const runActions = (run: RunRecord): Action[] => [
  { label: 'Edit as a new question', run: () => question.revise(run.request, scenarioOf(run)) },
  { label: 'Duplicate', run: () => useWork().ask(props.network.id, run.request, scenarioOf(run)) }
]

const scenarioActions = ({ name, edits }: Scenario): Action[] => [
  { label: 'Duplicate', run: () => scenarios.save({ name: nameOfCopy(name), edits }) }
]
</script>

<template>
  <nav class="stack scrolls" aria-label="Project">
    <div class="network">
      <ActionMenu :actions="networks">
        <button class="switch row grow" :title="network.name">
          <span class="grow">
            <span class="eyebrow">{{ network.synthetic ? 'Sample' : 'Network' }}</span>
            <strong>{{ project.networkNames.get(network.id) }}</strong>
          </span>
          <ChevronsUpDown class="muted" />
        </button>
      </ActionMenu>
      <ItemMenu :item="{ kind: 'network', id: network.id }" :name="network.name" />
    </div>
    <ul class="plain-list">
      <SideEntry :view="{ page: 'question' }" name="New question" :icon="Waypoints" />
      <SideEntry :view="{ page: 'routes' }" name="Routes" :icon="Route" />
      <SideEntry :view="{ page: 'traffic' }" name="Traffic" :icon="Gauge" />
      <SideEntry :view="{ page: 'data' }" name="Logs and data quality" :icon="Database" />
      <SideEntry
        v-if="importing.files.length"
        :view="{ page: 'import' }"
        name="Unfinished import"
        :icon="FileUp"
      />
    </ul>
    <DeferredPart>
      <SideSection
        v-if="!trafficOnly || network.runs.length"
        title="Runs"
        add="New run"
        advice="Ask a question to get a verdict."
        :count="network.runs.length"
        :disabled="closed"
        @add="project.show({ page: 'question' })"
      >
        <SideEntry
          v-for="run in [...network.runs].reverse()"
          :key="run.id"
          :view="{ page: 'run', id: run.id }"
          :name="run.name"
          :note="runNote(run)"
        >
          <ItemMenu
            :item="{ kind: 'run', id: run.id }"
            :name="run.name"
            :actions="runActions(run)"
          />
        </SideEntry>
      </SideSection>
      <SideSection
        v-if="network.demands || network.analyses.length"
        title="Analyses"
        add="New analysis"
        advice="Rank failures by their load, plan a drain, or find the fewest changes."
        :count="network.analyses.length"
        :disabled="!network.demands || !!project.readOnly"
        @add="traffic.asking = { question: 'load' }"
      >
        <SideEntry
          v-for="analysis in [...network.analyses].reverse()"
          :key="analysis.id"
          :view="{ page: 'analysis', id: analysis.id }"
          :name="analysis.name"
          :note="analysisNote(analysis)"
        >
          <ItemMenu :item="{ kind: 'analysis', id: analysis.id }" :name="analysis.name" />
        </SideEntry>
      </SideSection>
      <SideSection
        title="Scenarios"
        add="New scenario"
        advice="Right-click a link or node to ask what happens if it fails."
        :count="network.scenarios.length"
        :disabled="!!project.readOnly"
        @add="scenarios.begin(undefined, { apart: true })"
      >
        <SideEntry
          v-for="scenario in network.scenarios"
          :key="scenario.id"
          :view="{ page: 'scenario', id: scenario.id }"
          :name="scenario.name"
          :note="scenarioNote(scenario)"
        >
          <ItemMenu
            :item="{ kind: 'scenario', id: scenario.id }"
            :name="scenario.name"
            :actions="scenarioActions(scenario)"
          />
        </SideEntry>
      </SideSection>
      <SideSection
        v-if="!trafficOnly || network.studies.length"
        title="Surveys and sweeps"
        add="New survey or sweep"
        advice="Rank all pairs of nodes, all single failures, or settings."
        :count="network.studies.length"
        :disabled="closed"
        @add="planningStudy = true"
      >
        <SideEntry
          v-for="study in network.studies"
          :key="study.id"
          :view="{ page: 'study', id: study.id }"
          :name="study.name"
          :note="studyNote(study)"
        >
          <ItemMenu :item="{ kind: 'study', id: study.id }" :name="study.name" />
        </SideEntry>
      </SideSection>
    </DeferredPart>
    <StudyDialog v-if="planningStudy" :network @close="planningStudy = false" />
  </nav>
</template>

<style scoped>
nav {
  flex: 0 0 clamp(216px, 15vw, 280px);
  gap: 10px;
  padding: 8px;
  border-right: 1px solid var(--border);
}
.network {
  display: flex;
  align-items: center;
}
.switch {
  padding: 6px 4px 6px 8px;
  border: 0;
  border-radius: 6px;
  background: none;
  text-align: left;
}
.switch:hover {
  background: var(--surface-2);
}
strong {
  display: block;
  line-height: 1.25;
  font-weight: 600;
}
</style>
