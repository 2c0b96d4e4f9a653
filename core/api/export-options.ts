import { z } from 'zod'
import { routePolicySchema, treePolicySchema } from '../model/deployment'
import { run } from './fields'

const exportOptions = z.strictObject({
  deploy: z.enum(['pin', 'best-fixed', 'pair', 'choice', 'mixture']).optional(),
  route: routePolicySchema.optional(),
  tree: treePolicySchema.optional()
})
export type ExportOptions = z.infer<typeof exportOptions>

/** What the export dialog opens with. No export reads these: each is given all of its options. */
export const EXPORT_OPTION_PARAMS = {
  'exportOptions.get': z.strictObject(run),
  'exportOptions.keep': z.strictObject({ ...run, options: exportOptions })
}

export interface ExportOptionResults {
  'exportOptions.get': ExportOptions
  'exportOptions.keep': null
}
