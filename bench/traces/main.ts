// Times long threads and huge results in the built desktop app: `npm run bench:traces`, or `… -- open scroll`.
import { runRows } from '../app/run-rows.ts';
import { ROWS } from './rows.ts';

await runRows(ROWS);
