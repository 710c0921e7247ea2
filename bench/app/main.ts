// Times the built desktop app against its speed targets: `npm run bench`, or `npm run bench -- launch typing`.
import { ROWS } from './rows.ts';
import { runRows } from './run-rows.ts';

await runRows(ROWS);
