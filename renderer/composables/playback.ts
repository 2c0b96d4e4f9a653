import { useIntervalFn } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { onCommand } from './commands'

const FRAME_MS = 100
/** At the first speed a log of any length plays in at most so many frames. */
const MOST_FRAMES = 600

interface Timeline {
  count(): number
  position(): number
  seek(position: number): void
  /** Playing waits while the last position is still being fetched. */
  busy(): boolean
}

export interface Playback {
  readonly position: number
  readonly last: number
  readonly playing: boolean
  speed: number
  toggle(): void
  /** Pauses, and moves if there is somewhere to go. */
  goTo(position?: number): void
}

/** Plays a timeline, and follows the keys for that. */
export function usePlayback(timeline: Timeline): Playback {
  const speed = ref(1)
  const position = computed(timeline.position)
  const last = computed(() => timeline.count() - 1)
  const seek = (wanted: number): void => timeline.seek(Math.max(0, Math.min(last.value, wanted)))

  const { isActive, pause, resume } = useIntervalFn(
    () => {
      if (timeline.busy()) return
      seek(position.value + speed.value * Math.ceil(timeline.count() / MOST_FRAMES))
      if (position.value === last.value) pause()
    },
    FRAME_MS,
    { immediate: false }
  )

  function toggle(): void {
    if (isActive.value) return pause()
    if (position.value === last.value) seek(0)
    resume()
  }

  function goTo(wanted?: number): void {
    pause()
    if (wanted !== undefined) seek(wanted)
  }

  onCommand('play', toggle)
  onCommand('back', () => goTo(position.value - 1))
  onCommand('forward', () => goTo(position.value + 1))
  return reactive({ position, last, playing: isActive, speed, toggle, goTo })
}
