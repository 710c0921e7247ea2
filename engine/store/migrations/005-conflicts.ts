export const conflicts = `
CREATE TABLE deep_checks (
  agent TEXT NOT NULL,
  -- Covers every sentence that the model was shown.
  content_hash TEXT NOT NULL,
  model_identity TEXT NOT NULL,
  model TEXT NOT NULL,
  checked_at INTEGER NOT NULL,
  cost REAL,
  opinions TEXT NOT NULL
);
CREATE INDEX deep_checks_by_content ON deep_checks (content_hash, model_identity);
CREATE INDEX deep_checks_by_agent ON deep_checks (agent);
`;
