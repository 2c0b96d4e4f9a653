import { createHash } from 'node:crypto'
import { choiceKey, type Choice, type Problem } from '@core/replay/problems/problem'
import { fromJson, toJson } from './rows'
import type { Database } from './sqlite'

type ChoiceRow = { id: number; components: string; shares: string | null }

/** Stores each distinct choice of a run once, and returns their ids. */
export function saveChoices(
  db: Database,
  run: number,
  choices: Choice[],
  problem: Problem
): number[] {
  const find = db.prepare<[number, Buffer], number>(
    'SELECT id FROM concepts WHERE run = ? AND digest = ?'
  )
  const insert = db.prepare('INSERT INTO concepts VALUES (NULL, ?, ?, ?, ?, ?)')
  return choices.map((choice) => {
    const digest = createHash('sha256').update(choiceKey(choice)).digest()
    const known = find.pluck().get(run, digest)
    if (known !== undefined) return known
    const { components, shares } = choice
    const lists = [[...components], shares ? [...shares] : null].map(toJson)
    return Number(insert.run(run, digest, problem.describe(choice).label, lists).lastInsertRowid)
  })
}

function toChoice({ components, shares }: ChoiceRow): Choice {
  return {
    components: Int32Array.from(fromJson<number[]>('components', components)),
    ...(shares !== null && { shares: Float64Array.from(fromJson<number[]>('shares', shares)) })
  }
}

export function readChoice(db: Database, id: number): Choice {
  return toChoice(db.prepare('SELECT * FROM concepts WHERE id = ?').get(id) as ChoiceRow)
}

export function readChoices(db: Database, run: number): Map<number, Choice> {
  const rows = db.prepare<[number], ChoiceRow>('SELECT * FROM concepts WHERE run = ?').all(run)
  return new Map(rows.map((row) => [row.id, toChoice(row)]))
}
