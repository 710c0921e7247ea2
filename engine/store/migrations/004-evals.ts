export const evals = `
CREATE TABLE eval_jobs (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  agent TEXT NOT NULL,
  installation TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  about TEXT NOT NULL
);
CREATE INDEX eval_jobs_by_agent ON eval_jobs (kind, agent, started_at);

-- Three more parts of a job, apart because the first changes with every trial and the others are large.
CREATE TABLE eval_states (
  job TEXT PRIMARY KEY REFERENCES eval_jobs ON DELETE CASCADE,
  status TEXT NOT NULL,
  owner TEXT NOT NULL,
  request TEXT,
  updated_at INTEGER NOT NULL,
  state TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE eval_specs (job TEXT PRIMARY KEY REFERENCES eval_jobs ON DELETE CASCADE, spec TEXT NOT NULL);
CREATE TABLE eval_results (job TEXT PRIMARY KEY REFERENCES eval_jobs ON DELETE CASCADE, result TEXT NOT NULL);

-- What an agent did. Later jobs share it by identity, which is null where it must not be reused.
CREATE TABLE eval_traces (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  identity TEXT,
  installation TEXT NOT NULL,
  job TEXT NOT NULL,
  slot TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  events TEXT NOT NULL
);
CREATE INDEX eval_traces_by_identity ON eval_traces (identity);

CREATE TABLE eval_judgements (
  trace INTEGER NOT NULL REFERENCES eval_traces ON DELETE CASCADE,
  judge TEXT NOT NULL,
  key TEXT NOT NULL,
  verdict TEXT NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (trace, judge, key)
) WITHOUT ROWID;

-- How one job scored a trace.
CREATE TABLE eval_trials (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  job TEXT NOT NULL REFERENCES eval_jobs ON DELETE CASCADE,
  suite TEXT NOT NULL,
  variant TEXT NOT NULL,
  place INTEGER NOT NULL,
  number INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  answers TEXT,
  trace INTEGER NOT NULL,
  reused INTEGER NOT NULL,
  checks TEXT NOT NULL,
  facts TEXT NOT NULL,
  UNIQUE (job, suite, variant, place, number)
);

-- A verdict of null is a decision that was taken back.
CREATE TABLE eval_decisions (key TEXT PRIMARY KEY, verdict TEXT, judge TEXT, time INTEGER NOT NULL) WITHOUT ROWID;
`;
