import type { DemandFile, DemandOptions } from '../../model/demands'
import type { TextSource } from '../../model/text-source'
import type { Usual } from '../costs/precedent'
import type { AmountReader } from './amounts'
import type { DemandCollector } from './collector'

/** What the reader of one format works with. */
export interface Context {
  options: DemandOptions
  usual: Usual
  amounts: AmountReader
  collector: DemandCollector
}

/** It gives its amounts to the collector, and answers with what else it understood. */
export type DemandReader = (
  source: TextSource,
  context: Context
) => Promise<
  Pick<DemandFile, 'format' | 'clock'> &
    Partial<Pick<DemandFile, 'options' | 'columns' | 'warnings'>>
>
