import type { Measure } from '@core/model/measures'
import { defineStore } from 'pinia'
import { ref, watch } from 'vue'
import { useProject } from './project'

/** The measure that maps and charts are shown in. They all follow one choice. */
export const useShownMeasure = defineStore('shown-measure', () => {
  const project = useProject()
  /** Without one, maps show no readings and charts show what is minimised. */
  const chosen = ref<Measure>()
  watch([() => project.network?.id, () => project.generation], () => (chosen.value = undefined))

  /** The chosen one, if this log or run has it. */
  function among<T extends { measure: Measure }>(offered: T[] = []): T | undefined {
    return offered.find(({ measure }) => measure === chosen.value)
  }

  return { chosen, among }
})
