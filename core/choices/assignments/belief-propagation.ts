import { edgesAt, type ScaledPart } from './bipartite'

const MOST_SWEEPS = 100
const TOLERANCE = 1e-9
/** Keeps a message finite where an edge has no rival. */
const LEAST_RIVALRY = 1e-30

/**
 * Writes estimates of the marginals of a part's edges by belief propagation, and returns the Bethe
 * estimate of the log of its total weight. Both are exact on a part without cycles.
 */
export function estimateMarginals(part: ScaledPart, marginals: Float64Array): number {
  const { sides, weight, idle } = part
  const rows = part.slots.map((slot) => edgesAt(sides.outgoing, slot))
  const columns = part.items.map((item) => edgesAt(sides.incoming, item))
  const fromSlot = new Float64Array(weight.length)
  const fromItem = new Float64Array(weight.length).fill(1)
  for (let sweep = 0, change = 1; sweep < MOST_SWEEPS && change > TOLERANCE; sweep++) {
    change = 0
    for (const row of rows) {
      const total = send(row, weight, 0, fromItem, fromSlot)
      for (const e of row) {
        const belief = (weight[e] * fromItem[e]) / total
        change = sweep === 0 ? 1 : Math.max(change, Math.abs(belief - marginals[e]))
        marginals[e] = belief
      }
    }
    columns.forEach((column, j) => send(column, weight, idle[part.items[j]], fromSlot, fromItem))
  }

  let logTotal = 0
  columns.forEach((column, j) => {
    let unused = 1
    for (const e of column) {
      logTotal += gain(marginals[e], weight[e]) - gain(1 - marginals[e], 1)
      unused -= marginals[e]
    }
    logTotal += gain(unused, idle[part.items[j]])
  })
  return logTotal
}

/** Tells each edge of a node the inverse of its rivals' weight. Returns the node's whole weight. */
function send(
  edges: Int32Array,
  weight: Float64Array,
  idle: number,
  received: Float64Array,
  sent: Float64Array
): number {
  // The rivals are summed from both ends: subtracting an edge from the whole would cancel.
  let earlier = idle + LEAST_RIVALRY
  for (let i = 0; i < edges.length; i++) {
    sent[edges[i]] = earlier
    earlier += weight[edges[i]] * received[edges[i]]
  }
  for (let i = edges.length - 1, later = 0; i >= 0; i--) {
    sent[edges[i]] = 1 / (sent[edges[i]] + later)
    later += weight[edges[i]] * received[edges[i]]
  }
  return earlier
}

function gain(probability: number, weight: number): number {
  return probability > 0 && weight > 0
    ? probability * (Math.log(weight) - Math.log(probability))
    : 0
}
