import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Judge } from '#engine/conflicts/model/judge.ts';
import { Host } from '#runtime/host/host.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import { printAccuracy } from './accuracy.ts';
import { modelChecker, offlineChecker } from './checkers.ts';
import { printTimings } from './timings.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    development: { type: 'boolean', default: false },
    timings: { type: 'boolean', default: false },
    model: { type: 'string' },
    weights: { type: 'string' },
    limit: { type: 'string', default: 'Infinity' },
  },
});
const [folder] = positionals;

if (values.timings) {
  if (!folder) throw new Error('The timings need the folder of real texts.');
  await printTimings(folder);
} else {
  const host = new Host({ kind: 'cli' });
  const check = values.model
    ? modelChecker(await chooseRealModel(host, values.model))
    : offlineChecker(new Judge(join(tmpdir(), 'bundle-studio-bench'), values.weights));
  const split = values.development ? 'development' : 'held-out';
  await printAccuracy(check, { split, folder, limit: Number(values.limit), listsMistakes: values.development });
  if (!folder) console.log('Real texts were left out. To include them: npm run bench:conflicts -- FOLDER');
  await host.close();
}
