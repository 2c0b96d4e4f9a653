import type { ReportProgress } from '@core/replay/trials/progress'

/** The functions for a table of tasks, each typed as its input, its result and its parts. */
export type Tasks<Types extends Record<keyof Types, [unknown, unknown, unknown]>> = {
  [Name in keyof Types]: (
    input: Types[Name][0],
    reportProgress: ReportProgress,
    sendPart: (part: Types[Name][2]) => void
  ) => Types[Name][1] | Promise<Types[Name][1]>
}
