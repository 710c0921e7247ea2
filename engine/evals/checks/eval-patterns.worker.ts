import { bounded } from '#runtime/base/bounded.ts';
import { serveTasks } from '#runtime/base/worker-pool.ts';
import type { Match } from '#shared/checks/kind.ts';
import { mismatchOf } from './patterns.ts';

const LIMIT_MS = 1000;

serveTasks((match: Match) => bounded(LIMIT_MS, () => mismatchOf(match)));
