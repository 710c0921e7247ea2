export const jobs = `
ALTER TABLE eval_jobs RENAME TO jobs;
ALTER TABLE eval_states RENAME TO job_states;
ALTER TABLE eval_specs RENAME TO job_specs;
ALTER TABLE eval_results RENAME TO job_results;
UPDATE job_states SET state = json_set(state, '$.charged', json_object(
  'tokens', coalesce(state ->> '$.usage.tokens', 0), 'cost', coalesce(state ->> '$.usage.cost', 0)));

-- A hash of what the job does, by which a second request for the same work finds it.
ALTER TABLE jobs ADD COLUMN purpose TEXT;

-- What a job has paid for already, so that it is not asked again after a pause or a restart.
CREATE TABLE job_steps (
  job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (job, key)
) WITHOUT ROWID;

-- The identity of the model, while other jobs may reuse the trace. Earlier traces may have shared an MCP session.
ALTER TABLE eval_traces ADD COLUMN reusable_on TEXT;
ALTER TABLE eval_traces ADD COLUMN checksum INTEGER;
`;
