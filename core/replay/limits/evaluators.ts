import { InputError } from '../../model/errors'
import type { RunMeasure } from '../../model/figures'
import { MEASURES } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import type { RunRequest } from '../../model/question'
import { limitsOf } from '../../model/run-settings'
import { formatList } from '../../model/wording'
import type { Layer } from '../costs/layer'
import type { LinkStates } from '../costs/link-states'
import { layerOf, type ReadingTable } from '../costs/table'
import type { Choice } from '../problems/problem'
import { columnIn, type FigureColumn, type MeasureColumns } from '../trials/tracks'
import {
  linkUsageOf,
  weightOf,
  type Bound,
  type Combining,
  type LinkUsage,
  type QuestionScope
} from './link-usage'
import { withSlack } from './misses'

/** Evaluators work in each measure's own unit, in which a full link is this. */
const FULL = 100

/** Refuses limits that could not act: without draws, or on a measure that the log lacks. */
export function checkLimits({ limits, draws }: RunRequest, table: ReadingTable): void {
  if (draws === 'none' && limitsOf(limits).length > 0)
    throw new InputError(
      'limits are checked against the choice that a learner draws, so they need a draw in every interval',
      {},
      { setting: 'draws', value: 'all' }
    )
  const lacking = limitsOf(limits).find(({ measure }) => !layerOf(table, measure))?.measure
  if (!lacking) return
  const leftOut = table.layout.leftOut.find(({ measure }) => measure === lacking)
  const present = formatList(table.layers.map(({ measure }) => measure))
  throw new InputError(
    leftOut
      ? `the limit on ${lacking} cannot be applied: ${leftOut.reason}`
      : `there is a limit on ${lacking}, but the log has no readings of it; it has ${present}`,
    {},
    'limits'
  )
}

/** One measure, as the links read in the trial in hand. */
export class MeasureEvaluator implements Combining {
  readonly about: RunMeasure
  readonly sums: boolean
  /** The greatest weight of a route that keeps the limit. */
  private readonly most: number

  private readonly unitSize: number
  private readonly weighed: Float64Array
  private trial = -1

  constructor(
    private readonly states: LinkStates,
    private readonly layer: Layer,
    limit: number | null,
    readonly loaded: boolean
  ) {
    const { measure } = layer
    const { unit, toFigure } = MEASURES[measure]
    this.about = { measure, unit: loaded ? '%' : unit || layer.unit, limit }
    // Whatever a demand is added to is read as a share of capacity.
    this.unitSize = loaded ? FULL / layer.full : layer.unitSize
    this.sums = toFigure !== null && !loaded
    this.most = limit === null ? Infinity : this.weigh(withSlack(limit))
    this.weighed = new Float64Array(states.up.length)
  }

  /** By arc, in the evaluator's unit. NaN is not known. */
  readings(): Float64Array {
    return this.states.readingsOf(this.layer.measure).map((value) => value * this.unitSize)
  }

  /** By arc. Valid until the next trial is read. */
  weights(): Float64Array {
    const { states, layer, weighed } = this
    if (this.trial === states.trial) return weighed
    this.trial = states.trial
    const readings = states.readingsOf(layer.measure)
    for (let arc = 0; arc < weighed.length; arc++)
      weighed[arc] = this.weigh(readings[arc] * this.unitSize)
    return weighed
  }

  figureOf(linkUsage: LinkUsage): number {
    const weight = weightOf(linkUsage, this, this.weights())
    const { toFigure } = MEASURES[this.layer.measure]
    return this.sums && toFigure ? toFigure(weight, FULL) : weight
  }

  /** Not where a link in use has no reading. */
  isKeptBy(linkUsage: LinkUsage): boolean {
    return weightOf(linkUsage, this, this.weights()) <= this.most
  }

  bound(samples: Float64Array[], allowance: number): Bound {
    return { sums: this.sums, loaded: this.loaded, most: this.most, samples, allowance }
  }

  private weigh(reading: number): number {
    return this.sums ? MEASURES[this.layer.measure].toCost(reading, FULL) : reading
  }
}

/** What a choice gives in every measure, in the trial in hand. */
export class Evaluators {
  /** None for one measure without a limit, of which the cost says all. */
  readonly all: MeasureEvaluator[]
  readonly limited: MeasureEvaluator[]
  private readonly linkUsages = new WeakMap<Choice, LinkUsage>()

  constructor(
    readonly scope: QuestionScope,
    table: ReadingTable,
    request: RunRequest,
    states: LinkStates
  ) {
    checkLimits(request, table)
    const { addsLoad = false } = PROBLEMS[request.question.problem]
    const evaluators = table.layers.map(
      (layer, i) =>
        new MeasureEvaluator(
          states,
          layer,
          request.limits?.[layer.measure] ?? null,
          addsLoad && i === 0
        )
    )
    this.limited = evaluators.filter(({ about }) => about.limit !== null)
    this.all = evaluators.length > 1 || this.limited.length > 0 ? evaluators : []
  }

  get measures(): RunMeasure[] {
    return this.all.map(({ about }) => about)
  }

  /** What a track needs in order to hold these figures in every measure. */
  columnsFor(figures: readonly FigureColumn[]): string[] {
    return this.all.flatMap(({ about }) => figures.map((one) => columnIn(one, about.measure)))
  }

  linkUsageOf(choice: Choice): LinkUsage {
    let linkUsage = this.linkUsages.get(choice)
    if (!linkUsage) this.linkUsages.set(choice, (linkUsage = linkUsageOf(this.scope, choice)))
    return linkUsage
  }

  keepsLimits(choice: Choice): boolean {
    return this.limited.every((evaluator) => evaluator.isKeptBy(this.linkUsageOf(choice)))
  }

  record(track: MeasureColumns, column: FigureColumn, row: number, choice: Choice | null): void {
    if (!choice) return
    for (const evaluator of this.all)
      track[columnIn(column, evaluator.about.measure)][row] = evaluator.figureOf(
        this.linkUsageOf(choice)
      )
  }
}
