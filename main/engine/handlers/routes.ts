import { isDelayRemark } from '@core/formats/link-state/to-topology'
import { progressReporter } from '../call'
import type { Handlers } from './handlers'

export const routeHandlers: Handlers<'routes'> = {
  async 'routes.list'({ networkId, ...asked }, workspace, call) {
    const { topology, warnings } = workspace.network(networkId)
    const list = await workspace.pool.run(
      'routes',
      { topology, ...asked },
      { signal: call.signal, onProgress: progressReporter(call, 'Routing'), urgent: true }
    )
    // What was doubtful in the topology, such as a dump that was cut short, is so in every route.
    const doubts = warnings.filter((warning) => !isDelayRemark(warning))
    return { ...list, warnings: [...doubts, ...list.warnings] }
  }
}
