<script setup lang="ts">
import type { Network } from '@core/api'
import { Gauge } from '@lucide/vue'
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import TrafficBench from '@renderer/components/traffic/TrafficBench.vue'
import { useFilePicker } from '@renderer/composables/file-picker'

defineProps<{ network: Network }>()
const pickFiles = useFilePicker('demands')
</script>

<template>
  <TrafficBench v-if="network.demands" :network :demands="network.demands" />
  <PageFrame v-else title="Traffic" note="The load on every link, under failures and drains">
    <EmptyState title="This network has no demands" :icon="Gauge">
      <p>
        Add the traffic between its nodes to see the load on every link, what a failure or a drain
        overloads, and the fewest changes that relieve it. Every link needs a capacity.
      </p>
      <p>
        A CSV file with the columns <code>time,source,target,traffic (Mbit/s)</code> is enough.
        Hedgerow also reads a column for each pair, a square matrix, and the demand files of
        REPETITA and SNDlib.
      </p>
      <template #actions>
        <button class="button primary" @click="pickFiles">Add demands…</button>
      </template>
    </EmptyState>
  </PageFrame>
</template>
