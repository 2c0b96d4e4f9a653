import type { FailureLoad } from '../model/traffic'
import type { Tick } from '../replay/trials/control'
import type { Matrices } from './peaks'
import type { Steering } from './router'
import type { Traffic } from './traffic'

export interface FailureCase extends Pick<FailureLoad, 'label' | 'kind' | 'links' | 'targets'> {
  arcs: number[]
}

export interface FailureQuestion {
  traffic: Traffic
  limit: number
  steering?: Steering
  matrices?: Matrices
}

export function failureLoads(
  question: FailureQuestion,
  cases: FailureCase[],
  tick: Tick
): FailureLoad[] {
  throw new Error(`not built yet ${[question, cases, tick]}`)
}
