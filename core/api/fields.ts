import { z } from 'zod'
import { costSettingsSchema, mappingSchema } from '../model/log'
import { runRequestSchema } from '../model/question'
import { scenarioSchema } from '../model/scenario'
import { studySchema } from '../model/study'

// Fields that the methods of several topics take.

export const id = z.int().positive()
export const index = z.int().nonnegative()
export const name = z.string().min(1).max(200)
export const nothing = z.strictObject({})
export const network = { networkId: id }
export const run = { runId: id }
export const work = z.strictObject({ kind: z.enum(['run', 'study', 'analysis']), id })
export const span = {
  from: z.number().optional(),
  until: z.number().optional(),
  points: z.int().min(2).max(20_000)
}
export const reading = { mapping: mappingSchema, settings: costSettingsSchema }
/** For this run or study alone, in place of the network's. */
export const ownReading = { reading: z.strictObject(reading).optional() }
/** The call fails, and stores nothing, unless this run or study could be created. */
export const check = z
  .strictObject({ request: runRequestSchema, scenario: scenarioSchema, study: studySchema })
  .partial()
  .optional()
