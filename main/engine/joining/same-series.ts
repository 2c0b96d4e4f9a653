import type { LogFile, Series } from '@core/model/log'
import type { Measure } from '@core/model/measures'
import type { StoredLog } from '../../store/logs'

/** Finds the series of one file in other logs. A series is its name and its measure. */
export class SameSeries {
  private readonly indices: Map<string, number>
  private readonly found = new Map<StoredLog, Int32Array | undefined>()

  /** `unnamed` is the measure of series that state none. */
  constructor(
    { series }: LogFile,
    private readonly unnamed: Measure
  ) {
    this.indices = new Map(series.map((one, s) => [this.keyOf(one), s]))
  }

  /** For each series of the log, its index in the file or -1. Undefined if they share none. */
  in(log: StoredLog): Int32Array | undefined {
    if (!this.found.has(log)) {
      const own = Int32Array.from(log.file.series, (one) => this.indices.get(this.keyOf(one)) ?? -1)
      this.found.set(log, own.some((s) => s >= 0) ? own : undefined)
    }
    return this.found.get(log)
  }

  private keyOf({ name, measure = this.unnamed }: Series): string {
    return `${measure} ${name}`
  }
}
