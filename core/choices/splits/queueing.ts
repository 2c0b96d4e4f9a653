// The congestion of a link at utilisation u is the mean length of an M/M/1 queue, u / (1 - u).
// Beyond the knee it goes on as its Taylor parabola, so that it stays finite, smooth and convex on
// a link that is overloaded.

const KNEE = 0.9

/** What `added` utilisation adds to the queue. Written without a difference, which would cancel. */
export function addedQueue(utilisation: number, added: number): number {
  const below = Math.min(added, Math.max(0, KNEE - utilisation))
  const above = added - below
  const gentle = below > 0 ? below / ((1 - utilisation) * (1 - utilisation - below)) : 0
  return above > 0 ? gentle + above * queueSlope(utilisation + below + above / 2) : gentle
}

export function queueSlope(utilisation: number): number {
  const spare = 1 - Math.min(utilisation, KNEE)
  return (1 + (2 * Math.max(0, utilisation - KNEE)) / spare) / (spare * spare)
}

export function queueCurvature(utilisation: number): number {
  const spare = 1 - Math.min(utilisation, KNEE)
  return 2 / (spare * spare * spare)
}
