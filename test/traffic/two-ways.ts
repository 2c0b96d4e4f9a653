// A and B reach T by M, where their traffic meets. A can go round by X, which X's own traffic uses.

export const TOPOLOGY = `source,target,metric,capacity,directed
${['A,M,1', 'B,M,1', 'M,T,1', 'A,X,2', 'X,T,2'].map((link) => `${link},10G,true\n`).join('')}`

/** `ratesAt` gives the Gbit/s from A, B and X in each hour. */
export function demandsOf(ratesAt, hours = 8 * 24) {
  const rows = Array.from({ length: hours }, (_, hour) =>
    ratesAt(hour).map(
      (rate, i) => `${new Date(Date.UTC(2025, 0, 6, hour)).toISOString()},${'ABX'[i]},T,${rate}\n`
    )
  )
  return `time,source,target,traffic (Gbit/s)\n${rows.flat().join('')}`
}

/** A's detour relieves M's link in every hour. */
export const steady = (hour) => [4, 3 + (hour % 24) / 24, 1]
