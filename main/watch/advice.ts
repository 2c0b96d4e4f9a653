import type { DescribedChoice, Next } from '@core/model/results'

type Advice = Pick<Next['verdict'], 'action' | 'choice'>

/** Equal for two verdicts that ask the same of the network, whatever their figures. */
export function adviceKey({ action, choice }: Advice): string {
  if (action === 'leave') return action
  const sorted = (arcs: DescribedChoice['arcs']): number[] => [...arcs].sort((a, b) => a - b)
  // A split's shares move a little in every interval; a router would be given whole percents.
  const shares = choice.routes?.map(({ arcs, share }) => `${arcs} ${Math.round(100 * share)}`)
  return JSON.stringify([action, sorted(choice.arcs), choice.roots, shares?.sort()])
}

export function describeAdvice({ action, choice }: Advice): string {
  const name = choice.name ?? choice.label
  const advice = {
    leave: "Leave today's routing as it is.",
    pin: `Pin ${name}.`,
    adapt: `Adapt, and deploy ${name} now.`
  }
  return advice[action]
}
