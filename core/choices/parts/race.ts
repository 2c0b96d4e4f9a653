/**
 * When a runner of this weight finishes an exponential race. Each runner wins in proportion to its
 * weight, and with the uniforms kept, the winner changes at most twice as often as it must.
 */
export function finishTime(weight: number, uniform: number): number {
  return weight > 0 ? -Math.log(uniform) / weight : Infinity
}
