// The whole recipe: `npm run train:conflicts -- FOLDER`. docs/architecture.md says what it needs.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MODEL_FOLDER } from '#engine/conflicts/model/judge.ts';
import { readAgents } from '../../bench/conflicts/agents.ts';
import { Rounds } from './rounds.ts';

const SHIPPED = ['tokenizer.json', 'meanings.bin', 'nearest.onnx', 'screen.onnx', 'judge.onnx', 'weights.sha256'];

const [texts] = process.argv.slice(2);
if (!texts) throw new Error('Name the folder of real texts: npm run train:conflicts -- FOLDER');
// A wrong folder should fail now, and not after the downloads.
readAgents(texts, 'training');
const work = mkdtempSync(join(tmpdir(), 'conflict-training-'));

function python(script: string, ...args: string[]): void {
  console.log(script, ...args);
  const command = ['-B', join(import.meta.dirname, script), work, ...args];
  execFileSync(process.env.PYTHON ?? 'python3', command, { stdio: 'inherit' });
}

python('vocabulary.py');
const rounds = new Rounds(texts, work);
rounds.writeTopics();
python('meanings.py');
await rounds.writeFirst();
python('train.py', 'first', '1e-4');
python('export.py', 'first');
await rounds.writeSecond();
python('train.py', 'second', '6e-5', 'first');
python('export.py', 'second');
for (const file of SHIPPED) copyFileSync(join(work, file), join(MODEL_FOLDER, file));
rmSync(work, { recursive: true });
