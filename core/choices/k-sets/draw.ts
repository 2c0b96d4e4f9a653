import type { ComponentIds } from '../choice-class'

/**
 * Draws k components by halving: a range is dealt its total usage rounded up or down, and deals that
 * on to its halves, each again rounded up or down and right on average. Every split has a uniform of
 * its own, so a change of usage only disturbs the ranges that contain it.
 */
export function drawSet(
  usable: Uint8Array,
  k: number,
  usage: Float64Array,
  uniforms: Float64Array
): ComponentIds {
  const count = usable.length
  const usageBefore = new Float64Array(count + 1)
  const usableBefore = new Int32Array(count + 1)
  for (let i = 0; i < count; i++) {
    usageBefore[i + 1] = usageBefore[i] + (usable[i] ? usage[i] : 0)
    usableBefore[i + 1] = usableBefore[i] + usable[i]
  }
  const chosen = new Int32Array(k)
  const deal = (from: number, to: number, first: number, dealt: number): void => {
    if (dealt === 0) return
    if (to - from === 1) return void (chosen[first] = from)
    const middle = (from + to) >> 1
    const left = usageBefore[middle] - usageBefore[from]
    const right = usageBefore[to] - usageBefore[middle]
    const spare = dealt - Math.floor(left) - Math.floor(right)
    const roundUp = spare === 1 ? uniforms[middle] < firstTakesIt(left % 1, right % 1) : spare > 1
    // Rounding error must not deal a half more than it has, or less than nothing.
    const fewest = Math.max(0, dealt - (usableBefore[to] - usableBefore[middle]))
    const most = Math.min(dealt, usableBefore[middle] - usableBefore[from])
    const toLeft = Math.max(fewest, Math.min(most, Math.floor(left) + Number(roundUp)))
    deal(from, middle, first, toLeft)
    deal(middle, to, first + toLeft, dealt - toLeft)
  }
  deal(0, count, 0, k)
  return chosen
}

/** The chance that the first of two fractions is rounded up, given that exactly one of them is. */
function firstTakesIt(first: number, second: number): number {
  return first + second < 1 ? first / (first + second) : (1 - second) / (2 - first - second)
}
