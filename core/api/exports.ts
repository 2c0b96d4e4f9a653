import { z } from 'zod'
import { routePolicySchema, treePolicySchema, type Deployment } from '../model/deployment'
import { id, index, run } from './fields'

export interface TextFile {
  name: string
  text: string
}

/** What to deploy. Without a trial, a learner's is its next. `mixture` makes weighted lists. */
const deployed = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('pin') }),
  z.strictObject({ kind: z.literal('best-fixed') }),
  z.strictObject({ kind: z.literal('pair') }),
  z.strictObject({ kind: z.enum(['choice', 'mixture']), learner: index, trial: index.optional() })
])
export type Deployed = z.infer<typeof deployed>

export const EXPORT_PARAMS = {
  'export.route': z.strictObject({ ...run, deployed, options: routePolicySchema }),
  'export.tree': z.strictObject({ ...run, deployed, options: treePolicySchema }),
  /** `weights` is the first learner's. The pictures are SVG. A report may compare with a baseline. */
  'export.file': z.strictObject({
    ...run,
    kind: z.enum([
      'trials',
      'weights',
      'report',
      'map',
      'cost-chart',
      'regret-chart',
      'frontier-chart'
    ]),
    baseline: id.optional(),
    /** A report has device commands only with the options that suit its problem. */
    route: routePolicySchema.optional(),
    tree: treePolicySchema.optional(),
    /** Sends a table of any size in pieces, as the `text` of its progress, and returns no text. */
    inPieces: z.boolean().optional()
  })
}

export interface ExportResults {
  'export.route': Deployment
  'export.tree': Deployment
  'export.file': TextFile
}
