import type { CheckedParams, Method, Results } from '@core/api'
import type { Call } from '../call'
import type { Workspace } from '../workspace'

export type Handlers<Topic extends string = string> = {
  [M in Extract<Method, `${Topic}.${string}`>]: (
    params: CheckedParams<M>,
    workspace: Workspace,
    call: Call
  ) => Results[M] | Promise<Results[M]>
}
