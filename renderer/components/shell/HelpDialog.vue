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
  'Import a network':
    'Drop a topology and its cost logs on the window. Check how they were read, say what the readings measure, and press Import. To add newer readings later, drop their log on the window, and finished runs catch up with it.',
  'Is there a better route?':
    'Open New question, pick what to choose, click the two ends on the map, and press Replay. Set an SLA and damping first if you want the result to reflect what you would really deploy.',
  'Can I trust the verdict?':
    'A change is advised only if it passes every check. The tab Saving by day shows whether the saving is steady, and Candidates shows what else was considered. The Learners view has the scores, regret and bounds.',
  'What is quickest within a limit?':
    'If the log has several measures, such as latency and loss, choose one to minimise under New question and set limits on the others. The list at the top of the map shades the links by any of them.',
  'What if something fails?':
    'Right-click a link or node on the map, and make it fail. Replay that scenario to see which nodes are cut off and what it costs. A failure sweep, under Surveys and sweeps, ranks every single failure.',
  'Where does adapting pay most?':
    'Under Surveys and sweeps, start a survey of pairs. It ranks the pairs of nodes, and you can open any row as a run of its own.',
  'How full are the links?':
    'Import demands, and open Traffic. Click a link to see the demands that cross it, or choose a scenario to see where the load moves.',
  'When can I drain a link?':
    'Right-click the link on the map, and choose to plan a drain. You get the hours of the week in which no link would be overloaded.',
  'How do I relieve a link?':
    'Under Traffic, ask for a plan of a few policies or metric changes. The plan lists them in a safe order, with a verdict and a report.',
  'Deploy the change':
    'In a run, press Export. It writes the commands for a segment routing policy, metric changes or STP costs, with their rollback, and a report to attach to a change request.'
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
