/** Long work calls this often with how far it is, from 0 to 1. It throws to cancel the work. */
export type ReportProgress = (done: number) => void

/** The reporter for a part of some work, which runs from `from` to `until` of the whole. */
export const progressPart =
  (reportProgress: ReportProgress, from: number, until: number): ReportProgress =>
  (done) =>
    reportProgress(from + done * (until - from))
