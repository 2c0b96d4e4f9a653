import type { ByMeasure } from '@core/model/figures'
import { MEASURE_NAMES, type Measure } from '@core/model/measures'
import type { Environment } from '@core/replay/trials/environment'
import type { Block, Checkpoint, Trust } from '@core/replay/trials/learner-replay'
import {
  BASELINE_COLUMNS,
  BASELINE_FIGURES,
  columnIn,
  emptyTrack,
  LEARNER_COLUMNS,
  LEARNER_FIGURES,
  mapTrack,
  type BaselineTrack,
  type FigureColumn,
  type LearnerTrack,
  type MeasureColumns
} from '@core/replay/trials/tracks'
import { saveChoices } from './choices'
import { fromBlob, parseColumns, toBlob, toJson } from './rows'
import { DamageError, type Database, type Statement } from './sqlite'

// SQLite stores NaN as NULL, which is what a track means by it.

type LearnerKey = { run: number; learner: number }

/** A run that grows by one interval at a time keeps a checkpoint for about so many. */
const CHECKPOINT_SPACING = 64

/** Most of the cost of a one-row statement is in starting it. */
const ROWS_AT_ONCE = 32

/** A track's own columns are one table's, and those in each measure another's, a row a measure. */
interface TrackTables<Column extends string> {
  table: string
  columns: readonly Column[]
  measures: string
  figures: readonly FigureColumn[]
}

const LEARNER_TABLES = {
  table: 'trials',
  columns: LEARNER_COLUMNS,
  measures: 'trial_measures',
  figures: LEARNER_FIGURES
}
const BASELINE_TABLES = {
  table: 'baselines',
  columns: BASELINE_COLUMNS,
  measures: 'baseline_measures',
  figures: BASELINE_FIGURES
}

type Key = Record<string, number | string>

function insertRows(
  db: Database,
  table: string,
  key: Key,
  track: Record<string, Float64Array>,
  from: number
): void {
  const names = [...Object.keys(key), 'trial', ...Object.keys(track)]
  const row = `(${names.map(() => '?').join()})`
  const insertOf = (rows: number): Statement =>
    db.prepare(`INSERT INTO ${table} (${names.join()}) VALUES ${Array(rows).fill(row).join()}`)
  const [keys, columns] = [Object.values(key), Object.values(track)]
  const rows = columns[0].length
  let insertMany: Statement | undefined
  for (let start = 0; start < rows; start += ROWS_AT_ONCE) {
    const count = Math.min(ROWS_AT_ONCE, rows - start)
    const values: Key[string][] = []
    for (let i = start; i < start + count; i++) {
      values.push(...keys, from + i)
      for (const column of columns) values.push(column[i])
    }
    const insert = count < ROWS_AT_ONCE ? insertOf(count) : (insertMany ??= insertOf(count))
    insert.run(...values)
  }
}

/** `time` has the start of each of the track's trials, of which `from` is the first. */
function insertTrack<Column extends string>(
  db: Database,
  { table, columns, measures, figures }: TrackTables<Column>,
  key: Key,
  track: Record<Column, Float64Array> & MeasureColumns,
  time: Float64Array,
  from: number
): void {
  const own = Object.fromEntries(columns.map((column) => [column, track[column]]))
  insertRows(db, table, key, { time, ...own }, from)
  for (const measure of MEASURE_NAMES.filter((one) => columnIn(figures[0], one) in track)) {
    const inMeasure = figures.map((column) => [column, track[columnIn(column, measure)]])
    insertRows(db, measures, { ...key, measure }, Object.fromEntries(inMeasure), from)
  }
}

/** Rows before `from` are left empty. Opening may not have checked these tables, so gaps are looked for. */
function selectTrack<Column extends string>(
  db: Database,
  { table, columns, measures, figures }: TrackTables<Column>,
  key: Key,
  trials: number,
  from: number
): Record<Column, Float64Array> & MeasureColumns {
  const where = [...Object.keys(key).map((name) => `${name} = @${name}`), 'trial >= @from']
  const rowsOf = <Row>(source: string, names: readonly string[]): Iterable<Row> =>
    db
      .prepare<Key, Row>(`SELECT ${names.join()} FROM ${source} WHERE ${where.join(' AND ')}`)
      .raw()
      .iterate({ ...key, from })
  const track = emptyTrack(columns, trials)
  const vectors = columns.map((column) => track[column])
  let next = from
  for (const row of rowsOf<number[]>(table, ['trial', ...columns])) {
    if (row[0] !== next++) throw new DamageError()
    for (let c = 0; c < vectors.length; c++) vectors[c][row[0]] = row[c + 1] ?? NaN
  }
  if (next !== trials) throw new DamageError()
  // A measure can join a growing log, so its rows may start at any trial.
  const byMeasure: ByMeasure<{ vectors: Float64Array[]; next: number }> = {}
  function addColumns(measure: Measure): Float64Array[] {
    if (!MEASURE_NAMES.includes(measure)) throw new DamageError()
    const added = emptyTrack(
      [],
      trials,
      figures.map((column) => columnIn(column, measure))
    )
    Object.assign(track, added)
    return Object.values(added)
  }
  for (const [measure, trial, ...values] of rowsOf<[Measure, ...number[]]>(measures, [
    'measure',
    'trial',
    ...figures
  ])) {
    const own = (byMeasure[measure] ??= { vectors: addColumns(measure), next: trial })
    if (trial !== own.next++) throw new DamageError()
    for (let c = 0; c < own.vectors.length; c++) own.vectors[c][trial] = values[c] ?? NaN
  }
  if (Object.values(byMeasure).some((own) => own.next !== trials)) throw new DamageError()
  return track
}

/** Trials and the checkpoint after them are stored together or not at all, so a run can resume. */
export function saveBlock(
  db: Database,
  key: LearnerKey,
  { from, track, choices, trust }: Block,
  checkpoint: Checkpoint,
  { problem, times }: Environment
): void {
  const { run, learner } = key
  db.transaction(() => {
    const ids = saveChoices(db, run, choices, problem)
    const [concept, proposed] = [track.concept, track.proposed].map((numbers) =>
      numbers.map((number) => ids[number] ?? NaN)
    )
    const time = times.subarray(from, checkpoint.trial)
    insertTrack(db, LEARNER_TABLES, key, { ...track, concept, proposed }, time, from)
    const insertTrust = db.prepare('INSERT INTO trust VALUES (?, ?, ?, ?)')
    for (const { trial, weights } of trust) insertTrust.run(run, learner, trial, toJson(weights))
    const insertCheckpoint = db.prepare('INSERT INTO checkpoints VALUES (?, ?, ?, ?)')
    insertCheckpoint.run(run, learner, checkpoint.trial, toBlob(checkpoint))
  })()
}

/** Forgets what came after the checkpoint at `trial`, and that one too unless it is of use or `kept`. */
export function rewindLearner(db: Database, key: LearnerKey, trial: number, kept?: number): void {
  const own = 'run = @run AND learner = @learner'
  const values = { ...key, trial }
  for (const table of ['trials', 'trust'])
    db.prepare(`DELETE FROM ${table} WHERE ${own} AND trial >= @trial`).run(values)
  db.prepare(`DELETE FROM checkpoints WHERE ${own} AND trial > @trial`).run(values)
  if (trial === kept) return
  db.prepare(
    `DELETE FROM checkpoints WHERE ${own} AND trial = @trial AND EXISTS (
       SELECT 1 FROM checkpoints
       WHERE ${own} AND trial BETWEEN @trial - ${CHECKPOINT_SPACING} AND @trial - 1)`
  ).run(values)
}

export function dropBounds(db: Database, { run, learner }: LearnerKey, until: number): void {
  const update = 'UPDATE trials SET bound = NULL WHERE run = ? AND learner = ? AND trial < ?'
  db.prepare(update).run(run, learner, until)
}

/** Writes the rows in which `regret` differs from what is `stored`. */
export function updateRegret(
  db: Database,
  { run, learner }: LearnerKey,
  stored: Float64Array,
  regret: Float64Array
): void {
  const update = db.prepare(
    'UPDATE trials SET regret = ? WHERE run = ? AND learner = ? AND trial = ?'
  )
  regret.forEach((value, trial) => {
    if (!Object.is(value, stored[trial])) update.run(value, run, learner, trial)
  })
}

export function readTrack(
  db: Database,
  run: number,
  learner: number,
  trials: number,
  from: number
): LearnerTrack {
  return selectTrack(db, LEARNER_TABLES, { run, learner }, trials, from)
}

/** The latest checkpoint at or before `trial`. */
export function readCheckpoint(
  db: Database,
  run: number,
  learner: number,
  trial: number
): Checkpoint | null {
  const select = db.prepare<number[], Buffer>(
    'SELECT state FROM checkpoints WHERE run = ? AND learner = ? AND trial <= ? ORDER BY trial DESC'
  )
  const state = select.pluck().get(run, learner, trial)
  return state ? fromBlob('state', state) : null
}

export function readTrust(db: Database, run: number, learner: number): Block['trust'] {
  return db
    .prepare('SELECT trial, weights FROM trust WHERE run = ? AND learner = ? ORDER BY trial')
    .all(run, learner)
    .map((row) => parseColumns<{ trial: number; weights: Trust }>(row, 'weights'))
}

/** Replaces the rows from `from` on. */
export function saveBaselines(
  db: Database,
  run: number,
  track: BaselineTrack,
  time: Float64Array,
  from: number
): void {
  const rows = mapTrack(track, (values) => values.subarray(from))
  db.prepare('DELETE FROM baselines WHERE run = ? AND trial >= ?').run(run, from)
  insertTrack(db, BASELINE_TABLES, { run }, rows, time.subarray(from), from)
}

/** The start of each trial of a finished run. */
export function readTimes(db: Database, run: number): Float64Array {
  const select = db.prepare<[number], number>(
    'SELECT time FROM baselines WHERE run = ? ORDER BY trial'
  )
  const times = new Float64Array(select.pluck().all(run))
  const trials = db.prepare("SELECT result ->> 'trials' FROM runs WHERE id = ?").pluck().get(run)
  if (times.length !== trials || times.some((time, t) => t > 0 && !(time > times[t - 1])))
    throw new DamageError()
  return times
}

export function readBaselines(
  db: Database,
  run: number,
  trials: number,
  from: number
): BaselineTrack {
  return selectTrack(db, BASELINE_TABLES, { run }, trials, from)
}
