<script setup lang="ts">
import type { Network } from '@core/api'
import { factsOfNodeTable, linkListCsv, nodeTableCsv } from '@core/formats/exports/topology-tables'
import { domainTitle } from '@core/model/routing-domain'
import { formatCount, formatList, formatNodeCounts } from '@core/model/wording'
import { Download, RefreshCw } from '@lucide/vue'
import { useFilePicker } from '@renderer/composables/file-picker'
import { saveFile } from '@renderer/engine/files'
import { computed, ref } from 'vue'
import ActionMenu, { type Action } from '../controls/ActionMenu.vue'
import PasteDialog from './PasteDialog.vue'

const props = defineProps<{ network: Network }>()
const pasting = ref(false)

const counts = computed(() => {
  const { topology } = props.network
  const routed = topology.domain || topology.nodes.some(({ pseudonode }) => pseudonode)
  return [
    ...formatNodeCounts(topology, routed ? 'router' : 'node'),
    formatCount(topology.links.length, 'link')
  ].join(', ')
})
const updates: Action[] = [
  { label: 'Choose files…', run: useFilePicker('update') },
  { label: 'Paste from a router…', run: () => (pasting.value = true) }
]
const exports = computed((): Action[] => {
  const { name, topology } = props.network
  const facts = factsOfNodeTable(topology)
  return [
    {
      label: 'Link list',
      note:
        facts.length > 0
          ? 'Everything that decides routing. Save the node table too.'
          : 'The whole topology',
      run: () => saveFile(`${name}-links.csv`, linkListCsv(topology))
    },
    {
      label: 'Node table',
      note:
        facts.length > 0
          ? `The nodes' ${formatList(facts, facts.length)}`
          : 'A form to fill in with places, loopbacks and SIDs',
      run: () => saveFile(`${name}-nodes.csv`, nodeTableCsv(topology))
    }
  ]
})
</script>

<template>
  <section class="stack tight" aria-label="Topology">
    <h2>Topology</h2>
    <p class="muted">
      <template v-if="network.topology.domain"
        >{{ domainTitle(network.topology.domain) }}:</template
      >
      {{ counts }}
    </p>
    <div class="row wrap">
      <ActionMenu :actions="updates">
        <button type="button" class="button"><RefreshCw /> Update topology</button>
      </ActionMenu>
      <ActionMenu :actions="exports">
        <button type="button" class="button" aria-label="Export topology">
          <Download /> Export
        </button>
      </ActionMenu>
    </div>
    <PasteDialog v-if="pasting" purpose="update" @close="pasting = false" />
  </section>
</template>
