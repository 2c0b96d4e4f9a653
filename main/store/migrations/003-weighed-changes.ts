// docs/project-file.md explains each table. A released migration never changes.

export const weighedChanges = `
ALTER TABLE trials ADD COLUMN changed INTEGER;
UPDATE trials SET changed = played.changed
  FROM (
    SELECT run, learner, trial,
      coalesce(concept != lag(concept) OVER (PARTITION BY run, learner ORDER BY trial), 0) AS changed
    FROM trials WHERE concept IS NOT NULL
  ) AS played
  WHERE (trials.run, trials.learner, trials.trial) = (played.run, played.learner, played.trial);
-- They lack the new column, and are made again when a run next ends.
DELETE FROM track_pages;

CREATE TABLE candidate_pages (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  trial INTEGER NOT NULL,
  columns BLOB NOT NULL,
  PRIMARY KEY (run, trial)
) STRICT;
`
