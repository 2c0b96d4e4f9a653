import type { ReadingChunk } from './log'

/** `i` indexes the chunk's `series` and `values`. */
export function forEachReading(
  { times, runEnds }: ReadingChunk,
  visit: (i: number, time: number) => void
): void {
  for (let r = 0, i = 0; r < times.length; r++) for (; i < runEnds[r]; i++) visit(i, times[r])
}

/** The readings that pass `keep`, which is asked once about each, in order. There may be none. */
export function keepReadings(
  chunk: ReadingChunk,
  keep: (i: number, time: number) => boolean
): ReadingChunk {
  const [times, runEnds] = [chunk.times.slice(), chunk.runEnds.slice()]
  const [series, values] = [chunk.series.slice(), chunk.values.slice()]
  const remainders = chunk.remainders?.slice()
  let [runs, size] = [0, 0]
  forEachReading(chunk, (i, time) => {
    if (!keep(i, time)) return
    if (runs === 0 || times[runs - 1] !== time) times[runs++] = time
    series[size] = chunk.series[i]
    values[size] = chunk.values[i]
    if (remainders) remainders[size] = remainders[i]
    runEnds[runs - 1] = ++size
  })
  return {
    times: times.subarray(0, runs),
    runEnds: runEnds.subarray(0, runs),
    series: series.subarray(0, size),
    values: values.subarray(0, size),
    ...(remainders && { remainders: remainders.subarray(0, size) })
  }
}
