<script setup lang="ts">
import { devicesFor, slotTitle, wholeScript } from '@core/formats/exports/change-text'
import type { Deployment, JudgedDeployment, Platform, Step } from '@core/model/deployment'
import { Copy, Download } from '@lucide/vue'
import { saveFile } from '@renderer/engine/files'
import { useNotices } from '@renderer/stores/notices'
import { explainError, EXPORT_CONTROLS, withControls } from '@renderer/text/errors'
import { useClipboard } from '@vueuse/core'
import { computed, reactive, ref, watch } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import SelectField from '../controls/SelectField.vue'
import WarningList from '../controls/WarningList.vue'

const STEPS = [
  ['apply', 'Apply'],
  ['rollback', 'Roll back']
] as const

/** Its slot lies above the commands, and is told which step, and which of a timetable's changes, is on show. */
const props = defineProps<{
  preview: JudgedDeployment | null
  /** The preview has not caught up with the fields. */
  stale: boolean
  /** Why there is no configuration. */
  fault: string
  name: string
  platform: Platform
  /** The configuration for the fields as they stand; null if one of them cannot be read. */
  write(): Promise<JudgedDeployment | null>
}>()
const step = ref<Step>('apply')
const chosen = reactive<{ device?: string; slot?: string }>({})
const refusal = ref('')
const { copy, copied } = useClipboard({ legacy: true })

/** The objections that the user has seen and overruled. Any other is asked about afresh. */
const overruled = reactive(new Set<string>())
const isOpen = ({ objections }: JudgedDeployment): boolean =>
  objections.every((one) => overruled.has(one))
const overrule = ({ objections }: JudgedDeployment): void =>
  objections.forEach((one) => overruled.add(one))

const slotsIn = (change: Deployment | null): NonNullable<Deployment['timetable']> =>
  change?.timetable?.filter((one) => devicesFor(one, step.value).length > 0) ?? []

/** The chosen slot's or the whole change's commands, by device. Turns are numbered where one recurs. */
function scriptsIn(change: Deployment | null): Map<string, string> {
  const slots = slotsIn(change)
  const part = slots.find(({ from }) => from === chosen.slot) ?? slots.at(0) ?? change
  const turns = part ? devicesFor(part, step.value) : []
  const recurs = new Set(turns.map(({ device }) => device)).size < turns.length
  return new Map(
    turns.map((one, i) => [recurs ? `${i + 1}. ${one.device}` : one.device, one[step.value]])
  )
}

const deviceIn = (scripts: Map<string, string>): string =>
  chosen.device !== undefined && scripts.has(chosen.device) ? chosen.device : [...scripts.keys()][0]

const slots = computed(() => slotsIn(props.preview))
const slot = computed(
  () => (slots.value.find(({ from }) => from === chosen.slot) ?? slots.value.at(0))?.from
)
const scripts = computed(() => scriptsIn(props.preview))
const device = computed(() => deviceIn(scripts.value))
const saving = computed(() => {
  if (props.preview?.timetable) return 'Save all changes'
  return scripts.value.size > 1 ? 'Save for all devices' : 'Save'
})
watch(
  () => props.stale,
  () => (refusal.value = '')
)

async function deliver(verb: string, hand: (change: Deployment) => unknown): Promise<void> {
  refusal.value = ''
  try {
    const change = await props.write()
    if (!change) return
    if (change.devices.length === 0) {
      refusal.value = `Nothing needs to change, so there are no commands to ${verb.toLowerCase()}.`
      return
    }
    const question = {
      title: 'This change is not advised',
      description: withControls(change.objections.join(' '), EXPORT_CONTROLS),
      label: `${verb} anyway`
    }
    if (!isOpen(change) && !(await useNotices().confirm(question))) return
    overrule(change)
    await hand(change)
  } catch (thrown) {
    refusal.value = explainError(thrown, EXPORT_CONTROLS)
  }
}

function save(): Promise<void> {
  const { name, platform } = props
  const part = step.value
  return deliver('Save', (change) =>
    saveFile(`${name}-${platform}-${part}.txt`, wholeScript(change, platform, part))
  )
}

const copyShown = (): Promise<void> =>
  deliver('Copy', (change) => {
    const all = scriptsIn(change)
    return copy(all.get(deviceIn(all)) ?? '')
  })
</script>

<template>
  <div class="stack">
    <!-- First and always there, so that no answer moves a button from under the pointer. -->
    <div class="row">
      <SelectField
        :model-value="device"
        class="grow"
        label="Device"
        :options="[...scripts.keys()].map((one) => [one, one] as const)"
        bare
        @update:model-value="chosen.device = $event"
      />
      <SelectField v-model="step" label="Step" :options="STEPS" bare />
      <button type="button" class="button" @click="copyShown">
        <Copy /> {{ copied ? 'Copied' : 'Copy' }}
      </button>
      <button type="button" class="button primary" @click="save"><Download /> {{ saving }}</button>
    </div>
    <div
      v-if="slots.length"
      class="stack tight"
      role="radiogroup"
      aria-label="The timetable's changes"
    >
      <label v-for="one in slots" :key="one.from" class="row">
        <input
          type="radio"
          name="slot"
          :checked="one.from === slot"
          @change="chosen.slot = one.from"
        />
        {{ slotTitle(one, step) }}
      </label>
    </div>
    <MessageBox v-if="refusal || fault" tone="error">{{ refusal || fault }}</MessageBox>
    <section v-else-if="preview && !preview.advised" aria-label="Not advised">
      <MessageBox tone="error">
        <div class="stack tight">
          <strong>This change is not advised.</strong>
          <p v-for="one in preview.objections" :key="one">
            {{ withControls(one, EXPORT_CONTROLS) }}
          </p>
          <p v-if="!isOpen(preview)">
            <button type="button" class="button" @click="overrule(preview)">
              Show the commands anyway
            </button>
          </p>
        </div>
      </MessageBox>
    </section>
    <slot :from="slot" :step />
    <template v-if="!refusal && !fault">
      <p v-if="!preview" class="muted" role="status">Writing and checking the configuration…</p>
      <div v-else-if="isOpen(preview)" class="stack" :aria-busy="stale">
        <WarningList :warnings="preview.warnings.slice(preview.advised ? 0 : 1)" />
        <pre v-if="scripts.size" tabindex="0" role="group" aria-label="Configuration">{{
          scripts.get(device)
        }}</pre>
        <h3>Checks</h3>
        <ul class="small stack tight">
          <li v-for="check in preview.checks" :key="check">{{ check }}</li>
        </ul>
      </div>
    </template>
  </div>
</template>

<style scoped>
pre {
  max-height: 260px;
  padding: 10px 12px;
  overflow: auto;
  border-radius: 6px;
  background: var(--surface-2);
}
[aria-busy='true'] pre {
  color: var(--text-muted);
  user-select: none;
}
</style>
