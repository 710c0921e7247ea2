import { parentPort } from 'node:worker_threads';
import { bounded } from '#runtime/base/bounded.ts';
import type { Match } from '#shared/checks/kind.ts';
import { mismatchOf } from './patterns.ts';

const LIMIT_MS = 1000;

parentPort?.on('message', (match: Match) => parentPort?.postMessage(bounded(LIMIT_MS, () => mismatchOf(match))));
