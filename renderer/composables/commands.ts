import type { PageCommand } from '@core/desktop-bridge'
import { desktop } from '@renderer/engine/connection'
import { useNotices } from '@renderer/stores/notices'
import { createEventHook, useEventListener } from '@vueuse/core'

export type Command = PageCommand | 'play' | 'back' | 'forward' | 'last-change' | 'next-change'

interface Shortcut {
  command: Command
  key: string
  /** With Ctrl, or Command on a Mac. */
  control?: boolean
  /** Acts again and again while its key is held. */
  repeats?: boolean
  meaning: string
}

export const SHORTCUTS: Shortcut[] = [
  { command: 'import', key: 'I', control: true, meaning: 'Import files' },
  { command: 'run', key: 'Enter', control: true, meaning: 'Replay the question or scenario' },
  { command: 'cancel', key: '.', control: true, meaning: 'Cancel what is running' },
  { command: 'export', key: 'E', control: true, meaning: 'Export the run or analysis' },
  { command: 'find', key: 'F', control: true, meaning: 'Find a node or link on the map' },
  { command: 'play', key: 'K', meaning: 'Play or pause' },
  { command: 'back', key: 'J', repeats: true, meaning: 'One interval back' },
  { command: 'forward', key: 'L', repeats: true, meaning: 'One interval forward' },
  {
    command: 'last-change',
    key: 'P',
    repeats: true,
    meaning: 'Previous change, or previous step of a plan'
  },
  {
    command: 'next-change',
    key: 'N',
    repeats: true,
    meaning: 'Next change, or next step of a plan'
  },
  { command: 'help', key: 'F1', meaning: 'Help' }
]

const commands = createEventHook<Command>()

/** Listens for as long as the calling component lives. */
export function onCommand(command: Command, action: () => unknown): void {
  commands.on(async (given) => {
    try {
      if (given === command) await action()
    } catch (error) {
      useNotices().report(error)
    }
  })
}

function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  const withControl = event.ctrlKey || event.metaKey
  const typing =
    event.target instanceof Element &&
    event.target.closest('input:not([type=range]), textarea, select, [role=menu], [role=dialog]')
  if (event.defaultPrevented || event.altKey || (typing && !withControl && event.key.length === 1))
    return
  return SHORTCUTS.find(
    ({ key, control = false }) =>
      control === withControl && key.toLowerCase() === event.key?.toLowerCase()
  )
}

/** The screen behind a dialog takes no commands, which would act without what the dialog holds. */
function give(command: Command): void {
  const covered = document.querySelector('[role=dialog]') !== null
  if (!covered || command === 'cancel' || command === 'help') void commands.trigger(command)
}

/** Turns keys and the desktop's menu items into commands. */
export function useCommandSources(): void {
  desktop?.onCommand(give)
  useEventListener('keydown', (event) => {
    const shortcut = shortcutFor(event)
    // On the desktop the menu has these keys.
    if (!shortcut || (desktop && (shortcut.control || shortcut.command === 'help'))) return
    event.preventDefault()
    if (!event.repeat || shortcut.repeats) give(shortcut.command)
  })
}
