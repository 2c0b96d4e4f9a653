import type { Digraph } from '../../graph/digraph'
import { minimumDegreeOrder, pairsInMesh } from '../../graph/elimination-order'
import { TooLargeError } from '../../model/errors'

/** Each detour costs twenty bytes, and time in every trial. */
const MOST_DETOURS = 20_000_000

/**
 * The arcs that arise when all nodes but the root are eliminated. Step s owns the slots from
 * `start[s]` to `start[s + 1]`, two for each remaining neighbour in order of elimination: an even one
 * for the arc from that neighbour, then an odd one for the arc to it.
 */
export interface EliminationPlan {
  readonly slotCount: number
  readonly start: Int32Array
  /** The even slots before this one make up the step's pivot. */
  readonly pivotStop: Int32Array
  /** For each step, neighbour i and earlier neighbour j in turn: the slot of the arc i → j. */
  readonly detours: Int32Array
  readonly slotOf: Int32Array
}

const innerArcs = ({ tail, head }: Digraph, root: number): Uint8Array =>
  Uint8Array.from(tail.map((u, arc) => Number(u !== root && head[arc] !== root)))

export const hasMoreDetours = (graph: Digraph, root: number, most: number): boolean =>
  pairsInMesh(graph.nodeCount) > most && !minimumDegreeOrder(graph, innerArcs(graph, root), most)

const tooManyDetours = (): TooLargeError =>
  new TooLargeError(
    `keeping a weight for every tree would take more than the limit of ${MOST_DETOURS / 1e6} million multiplications in each interval, which is the work for a full mesh of 495 nodes`
  )

export function checkEliminationSize(graph: Digraph, root: number): void {
  if (hasMoreDetours(graph, root, MOST_DETOURS)) throw tooManyDetours()
}

/** The step that eliminates each node, and each step's remaining neighbours. The root comes last. */
function schedule(graph: Digraph, root: number): { stepOf: Int32Array; later: number[][] } {
  const { nodeCount, tail, head } = graph
  const inner = innerArcs(graph, root)
  const order = minimumDegreeOrder(graph, inner, MOST_DETOURS)
  if (!order) throw tooManyDetours()
  const { rowOf, start, column } = order
  const last = nodeCount - 1
  let steps = start.length - 1
  const stepOf = rowOf.map((row, v) => (v === root ? last : row < 0 ? steps++ : row))
  const touchesRoot = new Uint8Array(last)
  tail.forEach((u, arc) => inner[arc] || (touchesRoot[stepOf[u + head[arc] - root]] = 1))
  const later: number[][] = []
  for (let step = 0; step < last; step++) {
    const neighbours: number[] = []
    for (let i = start[step]; i < start[step + 1]; i++) {
      neighbours.push(column[i])
      touchesRoot[column[i]] |= touchesRoot[step]
    }
    if (touchesRoot[step]) neighbours.push(last)
    later.push(neighbours)
  }
  return { stepOf, later }
}

/**
 * `oneEntry` marks strongly connected nodes that only one arc from the root may enter. Those arcs
 * count as infinitely light: they join no pivot until the last of these nodes has nothing else.
 */
export function planElimination(
  graph: Digraph,
  root: number,
  oneEntry?: Uint8Array
): EliminationPlan {
  const { stepOf, later } = schedule(graph, root)
  const last = later.length
  const start = new Int32Array(last + 1)
  let detourCount = 0
  later.forEach(({ length }, step) => {
    start[step + 1] = start[step] + 2 * length
    detourCount += (length * (length - 1)) / 2
  })
  const pivotStop = start.slice(1)
  stepOf.forEach((step, v) => {
    if (oneEntry?.[v] && later[step].length > 1 && later[step].at(-1) === last) pivotStop[step] -= 2
  })
  const slotBetween = (from: number, to: number): number => {
    if (from < to) return slotBetween(to, from) + 1
    let low = 0
    for (let high = later[to].length - 1; low < high;) {
      const middle = (low + high) >> 1
      if (later[to][middle] < from) low = middle + 1
      else high = middle
    }
    return start[to] + 2 * low
  }
  const detours = new Int32Array(detourCount)
  let at = 0
  for (const steps of later) {
    for (let i = 1; i < steps.length; i++) {
      for (let j = 0; j < i; j++) detours[at++] = slotBetween(steps[i], steps[j])
    }
  }
  const slotOf = graph.tail.map((u, arc) => slotBetween(stepOf[u], stepOf[graph.head[arc]]))
  return { slotCount: start[last], start, pivotStop, detours, slotOf }
}
