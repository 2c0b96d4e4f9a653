// docs/project-file.md explains each table. A released migration never changes.
//
// From this format on, the blobs of `reading_chunks` may be packed. Plain ones stay valid, so the
// upgrade rewrites no reading.

export const packedReadings = `
CREATE TABLE outlines (
  network INTEGER NOT NULL REFERENCES networks ON DELETE CASCADE,
  run INTEGER UNIQUE REFERENCES runs ON DELETE CASCADE,
  key TEXT NOT NULL,
  key_without_layout TEXT,
  outline BLOB NOT NULL
) STRICT;
`
