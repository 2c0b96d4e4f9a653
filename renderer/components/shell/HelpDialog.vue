<script setup lang="ts">
import { SHORTCUTS } from '@renderer/composables/commands'
import { GLOSSARY } from '@renderer/text/glossary'
import { ref } from 'vue'
import ModalDialog from '../controls/ModalDialog.vue'
import TabPanes from '../controls/TabPanes.vue'

const CONTROL = navigator.userAgent.includes('Mac OS') ? '⌘' : 'Ctrl'
const TABS = [
  { name: 'jobs', title: 'How to' },
  { name: 'terms', title: 'Terms' },
  { name: 'keys', title: 'Keys' }
]
const JOBS = {
  'Bring in a network':
    'Drop a topology and its cost logs on the window. Check how they were read, say what the readings measure, and import. Drop a later log to append it, and finished runs catch up.',
  'Would adapting have paid?':
    'Under New question, choose what to decide, click the ends on the map, and replay. Set an SLA and damping to score what you would really deploy.',
  'Can I trust the verdict?':
    'A change is advised only if it passes every check. Saving by day shows whether the gain is steady, and Candidates what else was weighed. Learners has the scores, regret and bounds.',
  'Quickest, within limits?':
    'With a log of several measures, choose one to minimise under New question, and limit the others. The list on the map shows any of them.',
  'What if something fails?':
    'Right-click a link or node on the map. Replay the scenario to see who is cut off and what it costs. A failure sweep ranks every single failure.',
  'Where does adapting pay most?':
    'Under Surveys and sweeps, survey the pairs of nodes. Open any row as a run of its own.',
  'How full are the links?':
    'Import demands, and open Traffic. Pick a link to see the demands that cross it, or a scenario to see where the load moves.',
  'When can I drain a link?':
    'Right-click it on the map, and plan a drain. You get the hours of the week in which nothing overloads.',
  'What would relieve it?':
    'Under Traffic, plan a few policies or metric changes. They come in a safe order, with a verdict and a report.',
  'Raise the change':
    'In a run, Export gives a segment routing policy or STP costs with their rollback, and a report to attach.'
}
const tab = ref('jobs')
</script>

<template>
  <ModalDialog
    title="Help"
    description="Hedgerow replays your link costs, to show what other routing would have cost, and routes your demands, to show what overloads. It works offline and never touches a device."
    wide
  >
    <TabPanes v-model="tab" label="Topics" :tabs="TABS">
      <template v-for="(entries, name) in { jobs: JOBS, terms: GLOSSARY }" :key="name" #[name]>
        <dl>
          <template v-for="(words, title) in entries" :key="title">
            <dt>{{ title }}</dt>
            <dd>{{ words }}</dd>
          </template>
        </dl>
      </template>
      <template #keys>
        <dl>
          <template v-for="{ key, control, meaning } in SHORTCUTS" :key>
            <dt>
              <kbd>{{ control ? `${CONTROL} ${key}` : key }}</kbd>
            </dt>
            <dd>{{ meaning }}</dd>
          </template>
          <dt><kbd>Shift F10</kbd></dt>
          <dd>The menu of what is selected on the map</dd>
        </dl>
      </template>
    </TabPanes>
  </ModalDialog>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 10px 24px;
  padding: 14px 16px;
}
dt {
  font-weight: 600;
}
</style>
