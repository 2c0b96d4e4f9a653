// docs/project-file.md explains each table. A released migration never changes.

export const traffic = `
CREATE TABLE demand_files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  network INTEGER NOT NULL REFERENCES networks ON DELETE CASCADE,
  demand_file TEXT NOT NULL,
  digest TEXT NOT NULL,
  pairs BLOB NOT NULL
) STRICT;

CREATE TABLE demand_figures (
  network INTEGER PRIMARY KEY REFERENCES networks ON DELETE CASCADE,
  figures TEXT NOT NULL
) STRICT;

CREATE TABLE demand_chunks (
  file INTEGER NOT NULL REFERENCES demand_files ON DELETE CASCADE,
  position INTEGER NOT NULL,
  amounts BLOB NOT NULL,
  PRIMARY KEY (file, position)
) STRICT;

CREATE TABLE analyses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  network INTEGER NOT NULL REFERENCES networks ON DELETE CASCADE,
  name TEXT NOT NULL,
  analysis TEXT NOT NULL,
  scenario TEXT,
  demand_files TEXT NOT NULL,
  decision TEXT,
  findings TEXT
) STRICT;

CREATE TABLE analysis_trials (
  analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
  line TEXT NOT NULL,
  trial INTEGER NOT NULL,
  time REAL NOT NULL,
  peak REAL,
  PRIMARY KEY (analysis, line, trial)
) STRICT, WITHOUT ROWID;

CREATE TABLE analysis_loads (
  analysis INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
  trial INTEGER NOT NULL,
  utilisation BLOB NOT NULL,
  PRIMARY KEY (analysis, trial)
) STRICT;
`
