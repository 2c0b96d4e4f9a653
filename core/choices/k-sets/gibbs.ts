import { TooLargeError } from '../../model/errors'
import { formatNumber } from '../../model/wording'
import { softplus } from '../parts/curves'
import { shiftLogits } from './projection'

/** The table of members by counts holds at most this many numbers. */
const LARGEST_TABLE = 2 ** 24

export function checkTableSize(count: number, k: number): void {
  if (count * Math.min(k, count - k) > LARGEST_TABLE)
    throw new TooLargeError(
      `the number of links times the number to choose (or to leave out, if that is smaller) is above the limit of ${formatNumber(LARGEST_TABLE)} for keeping a weight for every set`
    )
}

/**
 * The mean of P(S) ∝ exp(θ · S) over the sets of k members; returns the log of its normaliser.
 *
 * P is the law of independent coins, given that k of them come up. Shifting the logits leaves P as it
 * is and makes k the likeliest count, so the table holds plain probabilities however steep θ is.
 */
export function setMarginals(theta: Float64Array, k: number, weights: Float64Array): number {
  const count = theta.length
  // A set is as well described by what it leaves out, and the table is as wide as the smaller one.
  if (2 * k > count) {
    const logTotal = setMarginals(
      theta.map((value) => -value),
      count - k,
      weights
    )
    for (let i = 0; i < count; i++) weights[i] = Math.max(0, 1 - weights[i])
    return theta.reduce((sum, value) => sum + value, logTotal)
  }
  if (k === 0) {
    weights.fill(0)
    return 0
  }
  checkTableSize(count, k)
  const logits = theta.slice()
  const chance = new Float64Array(count)
  shiftLogits(logits, k, chance)

  // Row i holds the chances that 0 to k of the coins before i come up.
  const width = k + 1
  const before = new Float64Array((count + 1) * width)
  before[0] = 1
  for (let i = 0; i < count; i++) {
    const row = i * width
    before[row + width] = before[row] * (1 - chance[i])
    for (let j = row + 1; j < row + width; j++)
      before[j + width] = before[j] * (1 - chance[i]) + before[j - 1] * chance[i]
  }
  const total = before[count * width + k]

  const after = new Float64Array(width)
  after[0] = 1
  for (let i = count - 1; i >= 0; i--) {
    let others = 0
    for (let j = 0; j < k; j++) others += before[i * width + j] * after[k - 1 - j]
    weights[i] = Math.min(1, (chance[i] * others) / total)
    for (let j = k; j > 0; j--) after[j] = after[j] * (1 - chance[i]) + after[j - 1] * chance[i]
    after[0] *= 1 - chance[i]
  }

  // Any one set S gives the normaliser as exp(θ · S) / P(S). The likeliest loses the fewest digits.
  const likeliest = [...theta.keys()].sort((a, b) => theta[b] - theta[a])
  return likeliest.reduce(
    (sum, i, rank) => sum + (rank < k ? theta[i] + softplus(-logits[i]) : softplus(logits[i])),
    Math.log(total)
  )
}
