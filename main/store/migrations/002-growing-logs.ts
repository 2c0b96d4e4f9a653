import type { Database } from '../sqlite'

// docs/project-file.md explains each table. A released migration never changes.
// A record that is no longer JSON is left as it is, to be refused when it is read.

const CHUNK_TIMES = `
ALTER TABLE reading_chunks ADD COLUMN earliest REAL;
ALTER TABLE reading_chunks ADD COLUMN latest REAL;
UPDATE reading_chunks SET earliest = earliest_of(times), latest = latest_of(times);

-- It covers a search by time, which would otherwise walk over each row's blobs.
CREATE INDEX reading_chunks_by_time ON reading_chunks (log, latest, earliest, position);
`

const SHARED_READINGS = `
CREATE TABLE shared_readings (
  log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
  holder INTEGER NOT NULL,
  position INTEGER NOT NULL,
  places BLOB NOT NULL,
  FOREIGN KEY (holder, position) REFERENCES reading_chunks ON DELETE CASCADE
) STRICT;
CREATE INDEX shared_readings_by_chunk ON shared_readings (holder, position);
`

const SERIES = `
CREATE TABLE series (
  network INTEGER NOT NULL REFERENCES networks ON DELETE CASCADE,
  name TEXT NOT NULL,
  subject TEXT,
  measure TEXT NOT NULL,
  unit TEXT,
  readings INTEGER NOT NULL
) STRICT;
`

const EXPORT_OPTIONS = `
ALTER TABLE networks ADD COLUMN export_options TEXT NOT NULL DEFAULT '[]';
UPDATE networks
  SET export_options = coalesce(settings -> 'exports', '[]'),
    settings = json_remove(settings, '$.exports')
  WHERE json_valid(settings);
`

const RUNS = `
ALTER TABLE runs ADD COLUMN scenario_id INTEGER;
ALTER TABLE runs ADD COLUMN tail BLOB;
UPDATE runs SET scenario_id = scenario ->> 'id', scenario = json_remove(scenario, '$.id')
  WHERE json_valid(scenario);

CREATE TABLE track_pages (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  trial INTEGER NOT NULL,
  columns BLOB NOT NULL,
  PRIMARY KEY (run, trial)
) STRICT;
`

const MEASURES = `
CREATE TABLE trial_measures (
  run INTEGER NOT NULL,
  learner INTEGER NOT NULL,
  trial INTEGER NOT NULL,
  measure TEXT NOT NULL,
  figure REAL,
  PRIMARY KEY (run, learner, trial, measure),
  FOREIGN KEY (run, learner, trial) REFERENCES trials ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE baseline_measures (
  run INTEGER NOT NULL,
  trial INTEGER NOT NULL,
  measure TEXT NOT NULL,
  static_figure REAL,
  best_fixed_figure REAL,
  clairvoyant_figure REAL,
  pinned_figure REAL,
  PRIMARY KEY (run, trial, measure),
  FOREIGN KEY (run, trial) REFERENCES baselines ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
`

/** A chunk's times are little-endian doubles, in the order of its file. */
function extremeTime(times: Buffer, pick: (a: number, b: number) => number, none: number): number {
  let extreme = none
  for (let at = 0; at + 8 <= times.length; at += 8) extreme = pick(extreme, times.readDoubleLE(at))
  return extreme
}

export function growingLogs(db: Database): void {
  db.function('earliest_of', (times: Buffer) => extremeTime(times, Math.min, Infinity))
  db.function('latest_of', (times: Buffer) => extremeTime(times, Math.max, -Infinity))
  db.exec(CHUNK_TIMES + SHARED_READINGS + SERIES + EXPORT_OPTIONS + RUNS + MEASURES)
}
