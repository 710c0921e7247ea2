export const revisions = `
CREATE TABLE revisions (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  object TEXT NOT NULL,
  time INTEGER NOT NULL,
  label TEXT NOT NULL,
  source TEXT NOT NULL,
  typing TEXT,
  files TEXT NOT NULL
);
CREATE INDEX revisions_by_object ON revisions (kind, object, id);
`;
