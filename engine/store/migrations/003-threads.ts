export const threads = `
CREATE TABLE threads (
  id TEXT PRIMARY KEY,
  -- What a list shows, as JSON.
  summary TEXT NOT NULL,
  installation TEXT NOT NULL,
  -- The frozen config of a run that is going on or waiting, as JSON.
  snapshot TEXT,
  -- The process that is running the thread, and when it last said so.
  owner INTEGER,
  heartbeat INTEGER,
  deleted_at INTEGER
);
CREATE TABLE thread_events (
  thread TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
  position INTEGER NOT NULL,
  event TEXT NOT NULL,
  -- A message's text in lower case, for search.
  words TEXT,
  PRIMARY KEY (thread, position)
);
CREATE INDEX thread_words ON thread_events (thread, words) WHERE words IS NOT NULL;
`;
