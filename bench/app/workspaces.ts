import { execFileSync } from 'node:child_process';
import Sqlite from 'better-sqlite3';
import { databasePath } from '#engine/store/database.ts';
import { officeBundle, officeCases, range } from '#testing/office-bundles.ts';
import { agentFiles, writeWorkspace } from '#testing/workspace.ts';
import { CLI } from '../../e2e/support/hosts.ts';
import { environmentFor, WORKSPACE_NAME } from './launch.ts';

const BUNDLES_PER_AGENT = 10;
const CASES_PER_BUNDLE = 20;

/** Ten bundles for each agent, which also uses three of the next agent's. */
export function writeTeamWorkspace(root: string, agents: number): void {
  const bundles = agents * BUNDLES_PER_AGENT;
  const uses = (agent: number) =>
    range(BUNDLES_PER_AGENT + 3).map((n) => `bundle-${(agent * BUNDLES_PER_AGENT + n) % bundles}`);
  const agent = (n: number) =>
    agentFiles(`agent-${n}`, { name: `Agent ${n}`, model: 'dry-run', prompt: 'You help an office.', bundles: uses(n) });
  const files = [...range(agents).map(agent), ...range(bundles).map((n) => officeBundle(n, CASES_PER_BUNDLE))].flatMap(
    Object.entries,
  );
  writeWorkspace(root, { ...Object.fromEntries(files), 'studio.yaml': { format: 1, name: WORKSPACE_NAME } });
}

/** Gives the first bundle a suite of this size. */
export function enlargeSuite(root: string, count: number): void {
  const lines = officeCases(0, count).map((testCase) => `${JSON.stringify(testCase)}\n`);
  writeWorkspace(root, {
    'studio.yaml': { format: 1, name: WORKSPACE_NAME },
    'bundles/bundle-0/evals.yaml': { cases: 'cases.jsonl' },
    'bundles/bundle-0/cases.jsonl': lines.join(''),
  });
}

function withHistory<T>(root: string, work: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(databasePath(root));
  try {
    return work(db);
  } finally {
    db.close();
  }
}

export function storedTrials(root: string): number {
  return withHistory(root, (db) => Number(db.prepare('SELECT count(*) FROM eval_trials').pluck().get()));
}

/** Copies a job's rows of one table, with some columns replaced by SQL expressions. */
function copyRows(db: Sqlite.Database, table: string, where: string, replaced: Record<string, string>): void {
  const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const values = columns.map((column) => replaced[column] ?? `"${column}"`);
  db.exec(`INSERT INTO ${table} SELECT ${values.join(', ')} FROM ${table} WHERE ${where}`);
}

/** Runs one real eval, then copies it as earlier runs, traces included, until the history has this many trials. */
export function storeTrials(root: string, home: string, wanted: number): void {
  const command = [CLI, 'eval', 'agent-0', '--plan', 'baseline', '--trials', '1', '--json', '-w', root];
  try {
    execFileSync(process.execPath, command, { env: environmentFor(home), stdio: 'pipe' });
  } catch (error) {
    // Dry run never passes a gate, so the command ends with a code either way.
    if (storedTrials(root) === 0) throw error;
  }
  const each = storedTrials(root);
  withHistory(root, (db) => {
    const first = db.prepare<[], string>('SELECT id FROM jobs').pluck().get();
    const ofFirst = `job = '${first}'`;
    const copy = (n: number) => {
      const job = `'copy-${n}'`;
      copyRows(db, 'jobs', `id = '${first}'`, { id: job, started_at: `started_at - ${n}` });
      for (const table of ['job_states', 'job_specs', 'job_results']) copyRows(db, table, ofFirst, { job });
      copyRows(db, 'eval_traces', ofFirst, { job, id: `id + ${n * each}`, identity: `identity || ${n}` });
      copyRows(db, 'eval_trials', ofFirst, { job, id: 'NULL', trace: `trace + ${n * each}` });
    };
    db.transaction(() => range(Math.ceil(wanted / each) - 1).forEach((n) => copy(n + 1)))();
  });
}
