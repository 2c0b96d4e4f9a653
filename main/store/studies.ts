import type { StudyRecord } from '@core/api'
import type { Question } from '@core/model/question'
import type { CaseOutcome } from '@core/replay/scenarios/studies'
import { found, fromJson, parseColumns, toJson } from './rows'
import type { Basis, Derived } from './runs'
import type { Database } from './sqlite'

export interface StoredStudy extends Omit<StudyRecord, 'status' | Derived> {
  networkId: number
  basis: Basis
}

const SELECT_STUDIES = `
  SELECT id, network AS networkId, name, study, basis, cases,
    (SELECT count(*) FROM study_cases WHERE study_cases.study = studies.id) AS finishedCases
  FROM studies`

const parseStudy = (row: unknown): StoredStudy => parseColumns<StoredStudy>(row, 'study', 'basis')

export function listStudies(db: Database, network: number): StoredStudy[] {
  return db.prepare(`${SELECT_STUDIES} WHERE network = ? ORDER BY id`).all(network).map(parseStudy)
}

export function readStudy(db: Database, id: number): StoredStudy {
  return parseStudy(found(db.prepare(`${SELECT_STUDIES} WHERE id = ?`).get(id), 'study', id))
}

/** With the id of a stored study, starts that study afresh. */
export function saveStudy(
  db: Database,
  stored: Omit<StoredStudy, 'id' | 'finishedCases'> & { id?: number }
): number {
  const { id = null, networkId, name, study, basis, cases } = stored
  return db.transaction(() => {
    db.prepare('DELETE FROM studies WHERE id = ?').run(id)
    const insert = db.prepare('INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)')
    return Number(
      insert.run(id, networkId, name, toJson(study), toJson(basis), cases).lastInsertRowid
    )
  })()
}

export function saveCase(db: Database, study: number, position: number, row: CaseOutcome): void {
  db.prepare('INSERT OR REPLACE INTO study_cases VALUES (?, ?, ?)').run(
    study,
    position,
    toJson(row)
  )
}

/** The rows of a survey for this pair that fit alone, but not with those above them. */
export const crowdedOutCases = (
  db: Database,
  study: number,
  { from, to }: Question
): CaseOutcome[] =>
  db
    .prepare<unknown[], string>(
      `SELECT outcome FROM study_cases WHERE study = ? AND outcome ->> '$.crowdedOut'
         AND outcome ->> '$.request.question.from' = ? AND outcome ->> '$.request.question.to' = ?`
    )
    .pluck()
    .all(study, from ?? null, to ?? null)
    .map((outcome) => fromJson('outcome', outcome))

/** The finished cases by position, in order. */
export function readCases(db: Database, study: number): Map<number, CaseOutcome> {
  const rows = db
    .prepare<[number], [number, string]>(
      'SELECT position, outcome FROM study_cases WHERE study = ? ORDER BY position'
    )
    .raw()
    .all(study)
  return new Map(rows.map(([position, outcome]) => [position, fromJson('outcome', outcome)]))
}
