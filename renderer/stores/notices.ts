import { CancelledError, InputError } from '@core/model/errors'
import { engineState, onEngineEvent } from '@renderer/engine/connection'
import { explainError } from '@renderer/text/errors'
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'

interface Notice {
  id: number
  text: string
  tone: 'info' | 'error'
  /** A fault of ours, of which the log has the details. */
  fault?: boolean
  undo?(): unknown
}

export interface Confirmation {
  title: string
  /** What would be lost. */
  description: string
  /** The button that goes ahead, such as "Delete". */
  label: string
}

const SHOWN_FOR = 5000
const MOST_SHOWN = 3

/** Messages in the corner of the window, and questions. Errors and undos stay until dismissed. */
export const useNotices = defineStore('notices', () => {
  const all = shallowRef<Notice[]>([])
  /** An older one comes back when a newer one goes, so every undo stays within reach. */
  const notices = computed(() => all.value.slice(-MOST_SHOWN))
  const asking = shallowRef<(Confirmation & { answer(agreed: boolean): void }) | null>(null)

  let lastId = 0

  function dismiss(id: number): void {
    all.value = all.value.filter((notice) => notice.id !== id)
  }

  /** Takes the place of a message with the same text. Two undos are never the same. */
  function add(notice: Omit<Notice, 'id'>): number {
    const others = all.value.filter(({ text, undo }) => undo || text !== notice.text)
    all.value = [...others, { ...notice, id: ++lastId }]
    return lastId
  }

  function tell(text: string): void {
    const id = add({ text, tone: 'info' })
    setTimeout(() => dismiss(id), SHOWN_FOR)
  }

  /** News that may come while nobody looks, so it stays until it is dismissed. */
  function announce(text: string): number {
    return add({ text, tone: 'info' })
  }

  /** Says what was removed, with a button that brings it back. */
  function offerUndo(text: string, undo: () => unknown): number {
    return add({ text, tone: 'info', undo })
  }

  /** Asks before something is lost for good. False if the user declines. */
  function confirm(question: Confirmation): Promise<boolean> {
    asking.value?.answer(false)
    return new Promise((resolve) => {
      const answer = (agreed: boolean): void => {
        asking.value = null
        resolve(agreed)
      }
      asking.value = { ...question, answer }
    })
  }

  function report(error: unknown): void {
    // A cancel is no news, and a dead engine has its own banner.
    if (error instanceof CancelledError || engineState.value !== 'up') return
    const fault = !(error instanceof InputError)
    if (fault) console.error(error)
    add({ text: explainError(error), tone: 'error', fault })
  }

  // Ids repeat between projects, so an undo or an answer would act on the wrong thing.
  onEngineEvent(({ event }) => {
    if (event !== 'project') return
    all.value = all.value.filter(({ undo }) => !undo)
    asking.value?.answer(false)
  })

  return { notices, asking, tell, announce, offerUndo, confirm, report, dismiss }
})
