<script setup lang="ts">
import type { Network } from '@core/api'
import { LEARNERS } from '@core/learners/table'
import type { RunRequest } from '@core/model/question'
import type { Study } from '@core/model/study'
import { formatCount } from '@core/model/wording'
import { routersOf } from '@core/routing/node-roles'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useWork } from '@renderer/stores/work'
import { listOf } from '@renderer/text/codecs'
import { requireComplete } from '@renderer/text/requests'
import { SETTINGS, type SweptSetting } from '@renderer/text/settings'
import { STUDIES } from '@renderer/text/studies'
import { computed, reactive, ref, shallowRef } from 'vue'
import FieldFrame from '../controls/FieldFrame.vue'
import KindPicker from '../controls/KindPicker.vue'
import ModalDialog from '../controls/ModalDialog.vue'
import TextField from '../controls/TextField.vue'
import MeasureFields from '../question/MeasureFields.vue'
import { parsePairs } from './pair-list'
import RequestField from './RequestField.vue'
import WindowFields from './WindowFields.vue'

const props = defineProps<{ network: Network }>()
const project = useProject()
const jobs = useJobs()
const kind = ref<Study['kind']>('pairs')
const request = shallowRef<RunRequest>()
const pairs = ref('')
const outage = reactive<{ from?: number; until?: number }>({})
const values = reactive<Partial<Record<SweptSetting, number[]>>>({})

const routers = routersOf(props.network.topology).length
const varied = computed(() => {
  const learner = request.value?.learners[0]
  const own = learner ? LEARNERS[learner.name].settings.filter((key) => key !== 'ratePrior') : []
  return [...own, ...(['changeCost', 'dwell', 'minGain', 'dailyBudget', 'lag'] as const)].map(
    (key) => {
      const { label, hint, codec } = SETTINGS[key](project.calendar.clock)
      return { key, field: { label, hint, codec: listOf(codec) } }
    }
  )
})

function plan(base: RunRequest): Study {
  if (kind.value === 'pairs') {
    const listed = parsePairs(pairs.value)
    return { kind: 'pairs', request: base, pairs: listed.length ? listed : undefined }
  }
  requireComplete(base)
  if (kind.value === 'failures') return { kind: 'failures', request: base, ...outage }
  const entries = varied.value.map(({ key }) => [key, values[key]])
  return { kind: 'settings', request: base, values: Object.fromEntries(entries) }
}

async function start(): Promise<void> {
  if (request.value) await useWork().study(props.network.id, plan(request.value))
}
</script>

<template>
  <ModalDialog
    title="New survey or sweep"
    description="Replay many variations on one question and rank them. You can cancel the work and resume it later."
    guarded
    :action="{ label: 'Start', run: start }"
    @close="jobs.running.get('plan')?.cancel()"
  >
    <KindPicker v-model="kind" label="What to rank" :kinds="STUDIES" />
    <RequestField
      v-model="request"
      :network
      :label="
        kind === 'pairs' ? 'With the first learner and damping of' : 'With the first learner of'
      "
    />
    <MeasureFields v-if="request" v-model="request" />
    <FieldFrame
      v-if="kind === 'pairs'"
      v-slot="{ control }"
      label="Pairs"
      :hint="`Write one pair on each line, with a comma between the two nodes. Leave it empty for all ${formatCount(routers * (routers - 1), 'pair')}.`"
    >
      <textarea v-model="pairs" v-bind="control" class="input" rows="4" spellcheck="false" />
    </FieldFrame>
    <WindowFields
      v-else-if="kind === 'failures'"
      v-model:from="outage.from"
      v-model:until="outage.until"
    />
    <template v-else>
      <p class="muted">
        List the values to try, with commas between. Every combination is replayed.
      </p>
      <div class="fields">
        <TextField v-for="{ key, field } in varied" :key v-model="values[key]" v-bind="field" />
      </div>
    </template>
  </ModalDialog>
</template>
