import { z } from 'zod'

/** In the log's clock; `from` is included and `until` is not. Absent means the log's own end. */
const window = { from: z.number().optional(), until: z.number().optional() }

/** A link's id covers both its directions; `<id>:forward` and `<id>:reverse` name one. */
export const targetSchema = z.strictObject({
  kind: z.enum(['link', 'node', 'srlg']),
  id: z.string()
})
export type Target = z.infer<typeof targetSchema>

const targeted = { ...window, target: targetSchema }
const amount = z.number().nonnegative()

export const editSchema = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('fail'), ...targeted }),
  /** A drained link is used only when nothing works without it. */
  z.strictObject({ action: z.literal('drain'), ...targeted }),
  z.strictObject({ action: z.literal('scale'), ...targeted, factor: amount }),
  /** In the unit of the readings. */
  z.strictObject({ action: z.literal('add'), ...targeted, amount: z.number() }),
  z.strictObject({ action: z.literal('metric'), ...targeted, metric: amount }),
  /** Every demand, or those from `source`, to `target`, or both. */
  z.strictObject({
    action: z.literal('scale-demands'),
    ...window,
    factor: amount,
    source: z.string().optional(),
    target: z.string().optional()
  }),
  /** A new link reads a constant `cost`, or the same as the link named by `like`. */
  z.strictObject({
    action: z.literal('add-link'),
    ...window,
    source: z.string(),
    target: z.string(),
    id: z.string().optional(),
    directed: z.boolean().optional(),
    metric: amount.optional(),
    capacity: z.number().positive().optional(),
    cost: amount.optional(),
    like: z.string().optional()
  })
])
export type Edit = z.infer<typeof editSchema>

/** An edit that acts on a link, a node or an SRLG that the topology has. */
export const isTargeted = (edit: Edit): edit is Extract<Edit, { target: Target }> =>
  edit.action !== 'add-link' && edit.action !== 'scale-demands'

export const scenarioSchema = z.strictObject({
  name: z.string().min(1).max(200),
  edits: z.array(editSchema).max(10_000)
})
export type Scenario = z.infer<typeof scenarioSchema>
